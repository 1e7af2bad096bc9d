import { type ComponentChildren, render } from "preact";
import { Api, Denied, type Rules } from "./net/api";
import { Link } from "./net/link";
import { Table } from "./play/table";
import { allowSound } from "./sound";
import { Language, type Words, wordsFor } from "./text";
import { Game } from "./ui/Game";
import { LoadScreen } from "./ui/Screens";
import "./styles/themes.css";
import "./styles/page.css";
import "./styles/cabinet.css";
import "./styles/console.css";
import "./styles/banner.css";
import "./styles/dialogs.css";

function show(words: Words, page: ComponentChildren) {
  document.documentElement.lang = words.locale;
  render(<Language value={words}>{page}</Language>, document.getElementById("app") ?? document.body);
}

/** A framed game cannot move the merchant's page, so it asks that page to take it away. */
function returnToMerchant(returnUrl?: string) {
  if (window.parent !== window) {
    window.parent.postMessage({ type: "slotd:leave" }, "*");
  } else if (returnUrl) {
    location.assign(returnUrl);
  } else {
    history.back();
  }
}

function start(api: Api, rules: Rules) {
  const link = new Link(rules.wsUrl, api.token);
  const words = wordsFor(rules.lang || navigator.language, rules.currency);
  const table = new Table(rules, api, link, words);
  const leave = () => {
    table.leave();
    returnToMerchant(rules.returnUrl);
  };
  document.title = rules.name;
  document.documentElement.dataset.theme = table.stage.theme.name;
  show(words, <Game {...{ rules, api, link, table, leave }} />);
  link.connect();
}

function fail(error: unknown) {
  const screen =
    error instanceof Denied ? (
      <LoadScreen name="denied" action={() => returnToMerchant()} />
    ) : (
      <LoadScreen name="gave_up" action={() => location.reload()} />
    );
  show(wordsFor(navigator.language, "USD"), screen);
}

addEventListener("click", allowSound, { capture: true });
addEventListener("keydown", allowSound, { capture: true });
// A merchant may open a new game URL in the same frame, and only its token differs.
addEventListener("hashchange", () => location.reload());

const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
const api = new Api(token);
if (/^[\w.-]+$/.test(token)) {
  api.rules().then((rules) => start(api, rules), fail);
} else {
  fail(new Denied());
}
