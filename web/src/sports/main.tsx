import { computed } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { Frame } from "../game/frame";
import { returnToMerchant } from "../game/leave";
import { Denied } from "../game/net/http";
import { Link } from "../game/net/link";
import { Language } from "../game/text";
import { LoadScreen } from "../game/ui/Screens";
import type { SportsRules } from "../generated/player";
import { dropSecondPresses } from "../shared/doubletap";
import { SportsApi } from "./api";
import { Book } from "./book";
import { SportsLanguage, type SportsWords, sportsWordsFor } from "./text";
import { Page } from "./ui/Page";
import "./styles/index.css";

function show(words: SportsWords, page: ComponentChildren) {
  document.documentElement.lang = words.locale;
  document.title = words.sports.title;
  render(
    <Language value={words}>
      <SportsLanguage value={words}>{page}</SportsLanguage>
    </Language>,
    document.getElementById("app") ?? document.body,
  );
}

function start(api: SportsApi, rules: SportsRules) {
  const link = new Link(rules.wsUrl, api.token);
  const words = (seamless?: boolean) => sportsWordsFor(rules.lang || navigator.language, rules, seamless);
  api.lang = words().sports.lang;
  const book = new Book(rules, api, link);
  const leave = () => void link.leave(api).then(() => returnToMerchant(rules.returnUrl));
  link.seamless.subscribe((seamless) => show(words(seamless), <Page book={book} onEntry={rules} leave={leave} />));
  const balance = computed(() => book.account.answer.value?.available);
  new Frame(rules).serve({ balance, refresh: () => book.cashier.refresh() });
  link.open();
}

function fail(error: unknown) {
  const screen =
    error instanceof Denied ? (
      <LoadScreen name="denied" action={() => returnToMerchant()} />
    ) : (
      <LoadScreen name="gave_up" action={() => location.reload()} />
    );
  show(sportsWordsFor(navigator.language), screen);
}

dropSecondPresses();
// A merchant may open a new link in the same frame, and only its token differs.
addEventListener("hashchange", () => location.reload());

const api = new SportsApi(new URLSearchParams(location.hash.slice(1)).get("token") ?? "");
api.rules().then((rules) => start(api, rules), fail);
