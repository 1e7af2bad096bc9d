import { type ComponentChildren, render } from "preact";
import type { Rules, SharedReplay } from "../generated/player";
import { dropSecondPresses } from "../shared/doubletap";
import { isEndedDemo, startDemoAgain, tokenFromAddress } from "./demo";
import { returnToMerchant } from "./leave";
import { joinMerchant } from "./merchant";
import { Api } from "./net/api";
import { Denied, Refused } from "./net/http";
import { Link } from "./net/link";
import { SpinLoop } from "./play/spinloop";
import { Promotions } from "./promo/promotions";
import { allowSound } from "./sound";
import { Language, type Words, wordsFor } from "./text";
import { forSeamless } from "./text/seamless";
import { themeOf } from "./themes";
import { Game } from "./ui/Game";
import { ReplayPage } from "./ui/ReplayPage";
import { DeadLinkScreen, LoadScreen } from "./ui/Screens";
import "./styles/themes.css";
import "./styles/base.css";
import "./styles/page.css";
import "./styles/cabinet.css";
import "./styles/mechanics.css";
import "./styles/console.css";
import "./styles/betmodes.css";
import "./styles/banner.css";
import "./styles/dialogs.css";
import "./styles/rules.css";
import "./styles/seeds.css";
import "./styles/session.css";
import "./styles/cashier.css";
import "./styles/demo.css";
import "./styles/replay.css";
import "./styles/freerounds.css";
import "./styles/promo.css";
import "./styles/boards.css";
import "./styles/luckydraw.css";
import "./styles/wheel.css";
import "./styles/awards.css";
import "./styles/sideways.css";

function show(words: Words, page: ComponentChildren) {
  document.documentElement.lang = words.locale;
  render(<Language value={words}>{page}</Language>, document.getElementById("app") ?? document.body);
}

function start(api: Api, rules: Rules) {
  const link = new Link(rules.wsUrl, api.token);
  const words = wordsFor(rules.lang || navigator.language, rules, rules.demo);
  const loop = new SpinLoop(rules, api, link, words);
  const promotions = new Promotions(api, link, loop);
  const cashier = joinMerchant(rules, api, link, loop);
  const leave = () => void loop.leave().then((mayGo) => mayGo && returnToMerchant(rules.returnUrl));
  window.slotdReceipts = loop.seeds.receipts;
  document.title = rules.name;
  document.documentElement.dataset.theme = loop.stage.theme.name;
  link.seamless.subscribe((seamless) =>
    show(
      seamless && !rules.demo ? forSeamless(words) : words,
      <Game {...{ rules, api, link, loop, promotions, cashier, leave }} />,
    ),
  );
  link.open();
}

function fail(error: unknown) {
  if (isEndedDemo(error)) {
    return startDemoAgain();
  }
  const screen =
    error instanceof Denied || error instanceof Refused ? (
      <LoadScreen name="denied" action={() => returnToMerchant()} />
    ) : (
      <LoadScreen name="gave_up" action={() => location.reload()} />
    );
  show(wordsFor(navigator.language), screen);
}

function startReplay(api: Api, replay: SharedReplay) {
  const words = wordsFor(replay.lang || navigator.language, replay);
  document.title = `${replay.name} · ${words.replay}`;
  document.documentElement.dataset.theme = themeOf(replay.paytable).name;
  show(words, <ReplayPage {...{ api, replay }} />);
}

function failReplay(error: unknown) {
  const screen =
    error instanceof Denied ? (
      <DeadLinkScreen name={error.expired ? "replay_expired" : "replay_invalid"} />
    ) : (
      <LoadScreen name="replay_failed" action={() => location.reload()} />
    );
  show(wordsFor(navigator.language), screen);
}

dropSecondPresses();
addEventListener("click", allowSound, { capture: true });
addEventListener("keydown", allowSound, { capture: true });
// A merchant may open a new game URL in the same frame, and only its token differs.
addEventListener("hashchange", () => location.reload());

const fragment = new URLSearchParams(location.hash.slice(1));
// A replay's token moves from the address bar to the history entry, where a reload finds it.
const replayToken: string | undefined = fragment.get("replay") ?? history.state?.replayToken;
if (replayToken === undefined) {
  tokenFromAddress().then((token) => {
    const api = new Api(token);
    api.rules().then((rules) => start(api, rules), fail);
  }, fail);
} else {
  history.replaceState({ replayToken }, "", location.pathname);
  const api = new Api(replayToken);
  api.sharedReplay().then((replay) => startReplay(api, replay), failReplay);
}
