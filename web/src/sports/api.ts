// What the sports page asks over HTTP; see docs/openapi-player.yaml.

import { Http } from "../game/net/http";
import type {
  BetPage,
  PriceList,
  Slip,
  SlipAnswer,
  SportEvent,
  SportEventList,
  SportsAccount,
  SportsRules,
} from "../generated/player";

export class SportsApi extends Http {
  /** The language of names, which is known once the rules are. */
  lang = "en";

  rules = () => this.get<SportsRules>("/sports/rules");
  account = () => this.get<SportsAccount>("/sports/account");
  events = async () => (await this.get<SportEventList>(this.path("events"))).events;
  event = (id: number) => this.get<SportEvent>(this.path("event", { id }));
  prices = async (outcomes: number[]) =>
    (await this.get<PriceList>(this.path("prices", { outcomes: outcomes.join() }))).prices;
  bets = (open: boolean, before?: number) => this.get<BetPage>(this.path("bets", { open, before }));
  /** The bet that a slip made, if it made one. Asking places nothing. */
  findBet = async (reqId: string) => (await this.get<BetPage>(this.path("bets", { reqId }))).items[0];
  place = (slip: Slip) => this.post<SlipAnswer>(this.path("bets"), slip);

  private path(route: string, parameters: Record<string, string | number | boolean | undefined> = {}) {
    const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    return `/sports/${route}?${new URLSearchParams([["lang", this.lang], ...given])}`;
  }
}
