import { signal } from "@preact/signals";
import type { Api } from "../net/api";
import type { Link } from "../net/link";
import type { News } from "../net/protocol";
import type { Table } from "../play/table";
import { Boards } from "./boards";
import { LuckyDraw } from "./luckydraw";
import { Tournaments } from "./tournaments";
import type { Venue } from "./venue";

/** Nothing is pushed when a reward arrives. It usually takes a second or two. */
const paymentChecksMs = [1500, 4000, 10_000, 30_000];

/** The promotions, in the order of their tabs. */
const names = ["tournaments", "boards", "luckyDraw"] as const;
export type PromotionName = (typeof names)[number];

/** Everything that a merchant runs beside the game, kept up to date by its pushes. */
export class Promotions {
  readonly tournaments: Tournaments;
  readonly boards: Boards;
  readonly luckyDraw: LuckyDraw;
  private readonly frozen = signal(false);
  private watched = false;

  constructor(
    readonly api: Api,
    private readonly link: Link,
    private readonly table: Table,
  ) {
    const venue: Venue = {
      api,
      uid: () => link.uid,
      online: () => link.state.peek() === "online",
      watched: () => this.watched,
      paid: () => table.refreshBalance(),
      expectPayment() {
        for (const ms of paymentChecksMs) {
          setTimeout(() => table.refreshBalance(), ms);
        }
      },
    };
    this.tournaments = new Tournaments(venue);
    this.boards = new Boards(venue);
    this.luckyDraw = new LuckyDraw(venue);
    link.onNews = (news) => this.hear(news);
    // Pushes are not kept for the absent, and a frozen player is not let in.
    link.state.subscribe((state) => state === "online" && this.resume());
  }

  /** Nothing is offered to a frozen player. One who was frozen while offline learns only that they are denied. */
  get withheld() {
    return this.frozen.value || this.link.state.value === "denied";
  }

  get offered(): PromotionName[] {
    return this.withheld ? [] : names.filter((name) => this[name].offered);
  }

  /** Follows every change, until the returned function is called. */
  watch() {
    this.watched = true;
    this.refresh();
    return () => {
      this.watched = false;
      this.boards.goTo();
    };
  }

  private refresh() {
    for (const name of names) {
      this[name].refresh();
    }
  }

  private resume() {
    this.frozen.value = false;
    this.refresh();
  }

  private hearFreeze(frozen: boolean) {
    if (frozen) {
      this.frozen.value = true;
    } else {
      this.resume();
      this.table.refreshBalance(); // Neither the jackpot nor a prize was pushed meanwhile.
    }
  }

  private hear(news: News) {
    switch (news.code) {
      case -1106:
        return this.hearFreeze(news.data.frozen);
      case -1102:
        return this.tournaments.hear(news.data);
      case -1103:
        return this.boards.hear(news.data);
      case -1104:
        return this.boards.hearOwn(news.data);
      case -1105:
        return this.luckyDraw.campaigns.hear(news.data);
    }
  }
}
