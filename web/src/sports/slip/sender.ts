import { signal } from "@preact/signals";
import type { Connection } from "../../game/net/connection";
import { Denied, Refused } from "../../game/net/http";
import type { Link } from "../../game/net/link";
import { newReqId } from "../../game/net/reqid";
import { StoredValue } from "../../game/storage";
import { pause } from "../../game/wait";
import type { Bet, Slip, SlipRefusal } from "../../generated/player";
import type { SportsApi } from "../api";

/** After this long, sending a slip again would be a bet that the player no longer expects. */
const resendWithinMs = 30_000;
/** The platform can hold a request this long: 10 s for its turn, and 10 s for its transaction. */
const inFlightMs = 20_000;
const retryMs = 2000;

export type Order = Omit<Slip, "reqId" | "client">;
export type Verdict = { bet: Bet } | { refusal: SlipRefusal } | { failure: "not_placed" | "error" };
export type BetRoutes = Pick<SportsApi, "place" | "findBet">;

interface Unanswered {
  reqId: string;
  order: Order;
  at: number;
  pressId?: string;
  lastSent?: { at: number; client: string };
}

const age = (at: number) => Math.abs(Date.now() - at); // A clock can be turned back.
const content = ({ stake, legs, oddsChange }: Order) => JSON.stringify([stake, legs, oddsChange]);

/** Gets one verdict for each press of Place, through lost answers, lost connections and reloads. */
export class Sender {
  /** It is "checking" once an answer has failed to come. */
  readonly state = signal<"idle" | "sending" | "checking">("idle");
  private stored?: StoredValue<Unanswered>;
  private connection?: Connection;
  private notFound?: Unanswered;

  constructor(
    private readonly api: BetRoutes,
    private readonly link: Link,
    private readonly onVerdict: (verdict: Verdict) => void,
  ) {}

  /** Goes on with any slip that has had no answer. */
  resume(connection: Connection) {
    this.connection = connection;
    this.stored ??= new StoredValue(() => sessionStorage, `slotd:bet:${connection.welcome.uid}`);
    if (this.stored.get()) {
      this.state.value = "checking";
      void this.pursue(connection);
    }
  }

  send(order: Order) {
    if (this.connection && this.state.value === "idle") {
      // Should a slip that was given up for lost arrive after all, it and its repeat are still one bet.
      const reqId = this.notFound && content(this.notFound.order) === content(order) ? this.notFound.reqId : newReqId();
      this.notFound = undefined;
      this.stored?.set({ reqId, order, at: Date.now(), pressId: this.link.press.id });
      this.state.value = "sending";
      void this.pursue(this.connection);
    }
  }

  /** Ends with its connection, since the next one takes the slip up. */
  private async pursue(connection: Connection) {
    const { signal } = connection;
    for (let slip = this.stored?.get(); slip && !signal.aborted; slip = this.stored?.get()) {
      const verdict = await this.ask(slip, connection).catch((error) => this.failed(error));
      if (signal.aborted) {
        return;
      }
      if (verdict) {
        this.stored?.set(undefined);
        this.state.value = "idle";
        return this.onVerdict(verdict);
      }
      this.state.value = "checking";
      await pause(retryMs, signal).catch(() => {});
    }
  }

  private ask(slip: Unanswered, connection: Connection) {
    // Under another press, the player has been playing somewhere else since.
    const expected = age(slip.at) < resendWithinMs && slip.pressId === this.link.press.id;
    return expected ? this.post(slip, connection) : this.lookUp(slip, connection);
  }

  private async post(slip: Unanswered, { clientId: client, signal }: Connection): Promise<Verdict | undefined> {
    this.stored?.set({ ...slip, lastSent: { at: Date.now(), client } });
    const { bet, refusal } = await this.api.place({ ...slip.order, reqId: slip.reqId, client });
    if (refusal?.reason !== "not_connected") {
      return bet ? { bet } : refusal && { refusal };
    }
    // Connecting again either gets the session back, or shows where it has gone.
    await pause(retryMs, signal);
    this.link.reconnect();
  }

  private async lookUp(slip: Unanswered, { clientId }: Connection): Promise<Verdict | undefined> {
    // A request from an earlier connection can place nothing any more.
    const mayArrive = slip.lastSent?.client === clientId && age(slip.lastSent.at) < inFlightMs;
    const bet = await this.api.findBet(slip.reqId);
    if (bet || mayArrive) {
      return bet && { bet };
    }
    this.notFound = slip;
    return { failure: "not_placed" };
  }

  private failed(error: unknown): Verdict | undefined {
    if (error instanceof Denied) {
      this.link.stop("denied"); // The slip is kept, for a new link in this tab to look up.
    }
    return error instanceof Refused && error.code === "conflict" ? { failure: "error" } : undefined;
  }
}
