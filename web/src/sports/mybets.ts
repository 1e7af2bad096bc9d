import { signal } from "@preact/signals";
import type { Bet, BetPage } from "../generated/player";
import type { SportsApi } from "./api";
import { betState, isOpen } from "./betstate";

export type BetLists = Record<"all" | "open", BetPage>;

/** The most bets that one read looks up by themselves, which keeps it within the limit on requests. */
const maxLookUps = 5;

/** Reads the player's bets, and notices what has become of each since the page last saw it. */
export class MyBets {
  /** The bets whose change the player has yet to dismiss, the latest first. */
  readonly news = signal<Bet[]>([]);
  /** How many pages of each list are on show. All of them are read again, since any bet can be corrected. */
  pages = 1;
  private readonly seen = signal(new Map<number, Bet>());

  constructor(private readonly api: Pick<SportsApi, "bets" | "findBet">) {}

  async read(): Promise<BetLists> {
    const all = await this.list(false);
    const open = all.next ? await this.list(true) : { items: all.items.filter(isOpen) };
    const listed = [...all.items, ...open.items];
    // An old bet that has been settled is on neither list.
    const gone = [...this.seen.peek().values()].filter(
      (bet) => isOpen(bet) && !listed.some(({ betId }) => betId === bet.betId),
    );
    const found = await Promise.all(gone.slice(0, maxLookUps).map(({ reqId }) => this.api.findBet(reqId)));
    this.see([...listed, ...found.filter((bet) => bet !== undefined)]);
    return { all, open };
  }

  see(bets: Bet[]) {
    const seen = new Map(this.seen.peek());
    for (const bet of bets) {
      const before = seen.get(bet.betId);
      if (before && before.version > bet.version) {
        continue;
      }
      seen.set(bet.betId, bet);
      if (before && (betState(before) !== betState(bet) || before.returned !== bet.returned)) {
        this.dismiss(bet);
        this.news.value = [bet, ...this.news.peek()];
      }
    }
    this.seen.value = seen;
  }

  /** A bet as it now stands. */
  latest(bet: Bet) {
    return this.seen.value.get(bet.betId) ?? bet;
  }

  dismiss(bet?: Bet) {
    this.news.value = this.news.peek().filter(({ betId }) => bet && betId !== bet.betId);
  }

  private async list(open: boolean) {
    let list = await this.api.bets(open);
    for (let page = 1; page < this.pages && list.next; page++) {
      const { items, next } = await this.api.bets(open, list.next);
      list = { items: [...list.items, ...items], next };
    }
    return list;
  }
}
