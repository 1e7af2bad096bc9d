import { effect, signal } from "@preact/signals";
import { visitCashier } from "./leave";
import type { Http } from "./net/http";
import type { Link } from "./net/link";
import type { ToppedUp } from "./net/protocol";

/** What the cashier's dialog says. From "waiting" on, the player has been sent to the cashier. */
export type CashierState = "offered" | "waiting" | "checking" | "nothing" | "pending" | "failed";

/** What the cashier needs of a page. */
export interface CashierHost {
  /** The balance, unless it is unknown or a round may still change it. It must read signals. */
  restingBalance(): number | undefined;
  /** Whether a player who comes in with this balance has nothing to do. */
  isBroke(balance: number): boolean;
  /** Stops whatever would bet behind the dialog. */
  hold?(): void;
  /** Reads the balance again. */
  refresh(): void;
}

const newsMs = 6000;

/** Sends a player to the merchant's cashier, and has what they deposit there brought in, or a seamless wallet asked again. */
export class Cashier {
  readonly state = signal<CashierState | undefined>(undefined);
  /** The top-up that has just come. */
  readonly news = signal<ToppedUp | undefined>(undefined);
  /** Whether the parent has told of a deposit, and the platform has not yet been reached about it. */
  private toldOfDeposit = false;
  private entered = false;
  /** The resting balance as the dialog opened. */
  private before?: number;
  private newsEnds?: number;

  constructor(
    readonly url: string | undefined,
    private readonly api: Pick<Http, "fetchTopUp">,
    private readonly link: Link,
    private readonly host: CashierHost,
  ) {
    link.onTopUp = (news) => this.arrived(news);
    link.onBalanceChanged = () => host.refresh();
    // Nothing tells the platform what a player does with a seamless wallet elsewhere.
    document.addEventListener("visibilitychange", () => !document.hidden && link.seamless.peek() && host.refresh());
    if (url) {
      effect(() => this.follow(host.restingBalance()));
      link.state.subscribe(() => this.returned());
      document.addEventListener("visibilitychange", () => this.returned());
      addEventListener("focus", () => this.returned());
    }
  }

  visit() {
    if (this.url) {
      this.host.hold?.();
      this.before = this.host.restingBalance();
      this.state.value = "waiting";
      visitCashier(this.url);
    }
  }

  close() {
    this.state.value = undefined;
  }

  /** The parent's word that the balance may have changed. */
  refresh() {
    this.host.refresh();
    if (this.url) {
      this.toldOfDeposit = true;
      void this.check();
    }
  }

  /** Asks for a top-up. The dialog, if it is open, says what came of that. */
  async check() {
    const client = this.link.clientId;
    if (!client) {
      return;
    }
    this.toldOfDeposit = false;
    this.say("checking");
    try {
      const { status, amount, balance } = await this.api.fetchTopUp(client);
      if (balance !== undefined) {
        this.compare(balance);
      } else if (amount > 0) {
        this.arrived(this.news.value ?? { amount }); // Its push may have come first, and says more.
      } else {
        this.host.refresh(); // The merchant may have had it brought in already.
        this.say(status === "done" ? "nothing" : status);
      }
    } catch {
      this.toldOfDeposit ||= !this.state.value; // No dialog offers another try.
      this.say("failed");
    }
  }

  /** A seamless wallet's balance is never shown from here, since the page may have had a later one meanwhile. */
  private compare(balance: number) {
    this.host.refresh();
    if (this.before !== undefined && balance <= this.before) {
      this.say("nothing");
    } else {
      this.close();
    }
  }

  private say(state: CashierState) {
    this.state.value &&= state;
  }

  /** The player is back from the cashier, or their connection is. */
  private returned() {
    const state = this.state.peek();
    if (!document.hidden && (this.toldOfDeposit || (state && state !== "offered" && state !== "checking"))) {
      void this.check();
    }
  }

  /** Money can also come without a top-up: a player who was away for long gets it with their next connect. */
  private follow(balance: number | undefined) {
    if (balance === undefined) {
      return;
    }
    if (!this.entered && this.host.isBroke(balance)) {
      this.state.value = this.state.peek() ?? "offered";
    }
    this.entered = true;
    this.before ??= balance;
    if (this.link.seamless.peek()) {
      this.before = Math.min(this.before, balance); // The casino's other games may have spent some.
    }
    if (balance > this.before) {
      this.close();
    }
  }

  private arrived(news: ToppedUp) {
    this.close();
    this.news.value = news;
    clearTimeout(this.newsEnds);
    this.newsEnds = window.setTimeout(() => {
      this.news.value = undefined;
    }, newsMs);
    this.host.refresh();
  }
}
