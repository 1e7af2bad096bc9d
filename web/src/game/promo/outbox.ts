import { Memory } from "../memory";
import { Denied, Refused } from "../net/api";

/** A request that spends a draw or points. */
export type Order = { campaignId: number; reqId: string } & ({ action: "draw" } | { action: "buy"; sku: string });

const retryPausesMs = [1000, 2000, 4000];
/** After this long the player no longer expects it, so sending it again takes a press. */
const expectedForMs = 120_000;

/** These come before the platform looks at the reqId, so they say nothing of an earlier try. */
const isTurnedAway = (error: unknown) =>
  error instanceof Denied || (error instanceof Refused && error.code === "forbidden");

/** The order whose outcome is not known. It outlives a reload, so that it is never sent under a second reqId. */
export class Outbox {
  private readonly memory: Memory<{ order: Order; at: number }>;

  constructor(uid: number) {
    this.memory = new Memory(() => sessionStorage, `slotd:draw:${uid}`);
  }

  get order() {
    return this.memory.get()?.order;
  }

  get expected() {
    return Date.now() - (this.memory.get()?.at ?? 0) < expectedForMs;
  }

  /** Tries a few times. The order stays here unless the platform has said what became of it. */
  async send<Answer>(order: Order, post: () => Promise<Answer>): Promise<Answer> {
    const sentBefore = !!this.order;
    this.memory.set({ order, at: Date.now() });
    for (let tries = 0; ; tries++) {
      try {
        const answer = await post();
        this.memory.set(undefined);
        return answer;
      } catch (error) {
        const [turnedAway, pauseMs] = [isTurnedAway(error), retryPausesMs[tries]];
        if (turnedAway ? !sentBefore && tries === 0 : error instanceof Refused) {
          this.memory.set(undefined);
          throw error;
        }
        if (turnedAway || pauseMs === undefined) {
          throw error;
        }
        await new Promise((done) => setTimeout(done, pauseMs));
      }
    }
  }
}
