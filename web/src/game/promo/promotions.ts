import { signal } from "@preact/signals";
import type { Api } from "../net/api";
import type { Link } from "../net/link";
import type { Push } from "../net/protocol";
import type { SpinLoop } from "../play/spinloop";
import { Boards } from "./boards";
import type { PromoHost } from "./host";
import { LuckyDraw } from "./luckydraw";
import { Prizes } from "./prizes";
import { Tournaments } from "./tournaments";

/** The promotions, in the order of their tabs. */
const names = ["tournaments", "boards", "luckyDraw"] as const;
export type PromotionName = (typeof names)[number];

/** Everything that a merchant runs beside the game, kept up to date by its pushes. */
export class Promotions {
  readonly tournaments: Tournaments;
  readonly boards: Boards;
  readonly luckyDraw: LuckyDraw;
  readonly prizes: Prizes;
  private readonly frozen = signal(false);
  private isOpen = false;

  constructor(
    readonly api: Api,
    private readonly link: Link,
    private readonly loop: SpinLoop,
  ) {
    const host: PromoHost = {
      api,
      uid: () => link.uid,
      online: () => link.state.peek() === "online",
      isOpen: () => this.isOpen,
      paid: () => loop.refreshBalance(),
    };
    this.tournaments = new Tournaments(host);
    this.boards = new Boards(host);
    this.luckyDraw = new LuckyDraw(host);
    this.prizes = new Prizes(host);
    link.onPush = (push) => this.handlePush(push);
    if (loop.rules.peek().demo) {
      return; // A demo has no promotions, so none is ever read or offered.
    }
    // Pushes sent while offline are lost, so read everything again. A frozen player could not have connected.
    link.state.subscribe((state) => state === "online" && this.resume());
  }

  /** Nothing is offered to a frozen player. One who was frozen while offline learns only that they are denied. */
  get withheld() {
    return this.frozen.value || this.link.state.value === "denied";
  }

  get offered(): PromotionName[] {
    return this.withheld ? [] : names.filter((name) => this[name].offered);
  }

  /** While the promotions are open, every push prompts a read. Call the returned function when they close. */
  watch() {
    this.isOpen = true;
    this.refresh();
    return () => {
      this.isOpen = false;
      this.boards.goTo();
    };
  }

  private refresh() {
    for (const name of names) {
      this[name].refresh();
    }
    this.prizes.refresh();
  }

  private resume() {
    this.frozen.value = false;
    this.refresh();
  }

  private handleFreeze(frozen: boolean) {
    if (frozen) {
      this.frozen.value = true;
    } else {
      this.resume();
      this.loop.refreshBalance(); // Neither the jackpot nor a prize was pushed meanwhile.
    }
  }

  private handlePush(push: Push) {
    switch (push.code) {
      case -1106:
        return this.handleFreeze(push.data.frozen);
      case -1102:
        return this.tournaments.handlePush(push.data);
      case -1103:
        return this.boards.handlePush(push.data);
      case -1104:
        return this.boards.handleAttemptPush(push.data);
      case -1105:
        return this.luckyDraw.campaigns.handlePush(push.data);
      case -1108:
        return this.prizes.handlePush();
    }
  }
}
