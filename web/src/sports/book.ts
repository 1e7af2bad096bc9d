import { signal } from "@preact/signals";
import { Cashier } from "../game/cashier";
import type { Connection } from "../game/net/connection";
import { Denied, Refused } from "../game/net/http";
import type { Link } from "../game/net/link";
import { oneAtATime, Query } from "../game/net/query";
import { SessionTotals } from "../game/play/sessiontotals";
import type { SportEvent, SportsAccount, SportsRules } from "../generated/player";
import type { SportsApi } from "./api";
import { MyBets } from "./mybets";
import { BetSlip } from "./slip/betslip";

const pollMs = 2000;
/** Bets and money are pushed, so they are polled only in case a push is lost. */
const slowPollEvery = 3;
/** How far past its next read something may be before the page says so. */
const overdueMs = 5000;

/** The list, the player's bets, or one event, as the list had it. */
export type View = "events" | "bets" | SportEvent;

/** All that the page shows, kept current while it is connected and in sight. */
export class Book {
  readonly view = signal<View>("events");
  /** When the oldest thing on show was read, if that is too long ago. */
  readonly staleSince = signal<number | undefined>(undefined);
  readonly totals = new SessionTotals();
  readonly myBets: MyBets;
  readonly slip: BetSlip;
  readonly cashier: Cashier;

  readonly terms = this.query(() => this.api.rules());
  readonly events = this.query(() => this.api.events());
  readonly event = this.query(() => this.readEvent());
  /** Of two calls that overlap, a seamless wallet may serve the later first, and it would then have the older balance. */
  private readonly askMerchant = oneAtATime(() => this.api.account());
  readonly account = this.query(() => (this.link.seamless.peek() ? this.askMerchant() : this.api.account()));
  readonly bets = this.query(() => this.myBets.read());
  private readonly prices = this.query(() => this.slip.reprice(this.api.prices));
  private polls = 0;
  private clockIsSet = false;
  private wasFrozen = false;

  constructor(
    private readonly firstRules: SportsRules,
    readonly api: SportsApi,
    readonly link: Link,
  ) {
    this.myBets = new MyBets(api);
    this.slip = new BetSlip(api, link, {
      rules: () => this.rules,
      available: () => this.account.answer.value?.available,
      answered: () => this.answered(),
    });
    this.cashier = new Cashier(firstRules.cashierUrl, api, link, {
      restingBalance: () => this.account.answer.value?.available,
      isBroke: (balance) => balance === 0 && !this.account.answer.peek()?.openBets,
      refresh: () => this.read([this.account]),
    });
    link.onConnection = (connection) => this.connected(connection);
    link.onPush = ({ code }) => {
      if (code === -1106) {
        this.readAll();
      } else if (code === -1107) {
        this.read(this.slowQueries);
      }
    };
    // A frozen player is denied a connection, and may still read their bets.
    link.state.subscribe((state) => state === "denied" && void this.account.read());
    this.account.answer.subscribe((account) => account && this.follow(account));
    document.addEventListener("visibilitychange", () => this.readAll());
    setInterval(() => this.poll(), pollMs);
  }

  get rules() {
    return this.terms.answer.value ?? this.firstRules;
  }

  get frozen() {
    return this.account.answer.value?.frozen ?? false;
  }

  /** Whether a seamless wallet has failed to give the balance. If the bets fail too, the fault is not its own. */
  get walletIsDown() {
    return this.link.seamless.value && this.account.error.value === "failed" && !this.bets.error.value;
  }

  /** Whether the page is of use: connected, or showing a frozen player their bets. */
  get usable() {
    const state = this.link.state.value;
    return state === "online" || (state === "denied" && this.frozen && this.account.error.value !== "denied");
  }

  show(view: View) {
    this.view.value = view;
    this.myBets.pages = 1;
    if (view === "bets") {
      this.myBets.dismiss();
    }
    this.read(view === "bets" ? this.slowQueries : this.fastQueries);
  }

  showMoreBets() {
    this.myBets.pages++;
    void this.bets.read();
  }

  private get fastQueries(): Query<unknown>[] {
    const view = this.view.value;
    if (this.frozen) {
      return [];
    }
    return view === "bets" ? [this.prices] : [this.prices, view === "events" ? this.events : this.event];
  }

  private get slowQueries(): Query<unknown>[] {
    return [this.account, this.bets];
  }

  private get reachable() {
    return this.usable && !document.hidden;
  }

  private query<Value>(load: () => Promise<Value>): Query<Value> {
    const denied = (error: unknown) => {
      // Without its token the page can do nothing, so the balance had better go back.
      if (error instanceof Denied && this.link.state.peek() === "online") {
        this.link.stop(error.byMerchant ? "refused" : "denied");
      }
      throw error;
    };
    return new Query({ load: () => load().catch(denied), reachable: () => this.reachable });
  }

  private async readEvent() {
    const view = this.view.peek();
    if (typeof view === "object") {
      return this.api.event(view.eventId).catch((error): SportEvent => {
        if (error instanceof Refused) {
          return { ...view, markets: [] }; // It is no longer offered to this player.
        }
        throw error;
      });
    }
  }

  private connected(connection: Connection) {
    this.clockIsSet = false;
    this.totals.run(connection.signal);
    this.slip.connected(connection);
    this.readAll();
  }

  private answered() {
    const bet = this.slip.receipt.peek();
    this.myBets.see(bet ? [bet] : []);
    this.readAll();
  }

  private follow({ session, frozen }: SportsAccount) {
    // Setting the clock at every read would make it stutter.
    if (session && (!this.clockIsSet || Math.abs(session.seconds - (this.totals.seconds.peek() ?? 0)) > 2)) {
      this.clockIsSet = true;
      this.totals.set(session);
    } else if (session) {
      this.totals.net.value = session.net;
    }
    if (frozen !== this.wasFrozen) {
      this.wasFrozen = frozen;
      if (!frozen && this.link.state.peek() === "denied") {
        this.link.reconnect();
      }
      this.show(frozen ? "bets" : "events");
    }
  }

  private readAll() {
    this.read([this.terms, ...this.fastQueries, ...this.slowQueries]);
  }

  private read(queries: Query<unknown>[]) {
    if (this.reachable) {
      void Promise.all(queries.map((query) => query.read())).then(() => this.staleSince.peek() && this.checkAge());
    }
  }

  private poll() {
    this.checkAge();
    for (const query of [...this.fastQueries, ...(++this.polls % slowPollEvery === 0 ? this.slowQueries : [])]) {
      query.refresh();
    }
  }

  private checkAge() {
    const overdue = (queries: Query<unknown>[], everyMs: number) =>
      queries.map(({ readAt }) => readAt).filter((at) => at > 0 && Date.now() - at > everyMs + overdueMs);
    const times = [...overdue(this.fastQueries, pollMs), ...overdue(this.slowQueries, pollMs * slowPollEvery)];
    this.staleSince.value = times.length > 0 ? Math.min(...times) : undefined;
  }
}
