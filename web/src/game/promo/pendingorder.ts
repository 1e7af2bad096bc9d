import { Denied, Refused } from "../net/http";
import { StoredValue } from "../storage";

/** A request that spends a draw or points. */
export type Order = { campaignId: number; reqId: string } & ({ action: "draw" } | { action: "buy"; sku: string });

const retryPausesMs = [1000, 2000, 4000];
/** After this long the player no longer expects it, so sending it again takes a press. */
const resendWithinMs = 120_000;

/** The platform gives these before it looks at the reqId, so they say nothing of an earlier try. */
const isAccessError = (error: unknown) =>
  error instanceof Denied || (error instanceof Refused && error.code === "forbidden");

/** The order whose outcome is not known. It outlives a reload, so that it is never sent under a second reqId. */
export class PendingOrder {
  private readonly stored: StoredValue<{ order: Order; at: number }>;

  constructor(uid: number) {
    this.stored = new StoredValue(() => sessionStorage, `slotd:draw:${uid}`);
  }

  get order() {
    return this.stored.get()?.order;
  }

  get mayResend() {
    return Date.now() - (this.stored.get()?.at ?? 0) < resendWithinMs;
  }

  /** Tries a few times. The order stays here unless the platform has said what became of it. */
  async send<Answer>(order: Order, post: () => Promise<Answer>): Promise<Answer> {
    const sentBefore = !!this.order;
    this.stored.set({ order, at: Date.now() });
    for (let tries = 0; ; tries++) {
      try {
        const answer = await post();
        this.stored.set(undefined);
        return answer;
      } catch (error) {
        const [accessError, pauseMs] = [isAccessError(error), retryPausesMs[tries]];
        if (accessError ? !sentBefore && tries === 0 : error instanceof Refused) {
          this.stored.set(undefined);
          throw error;
        }
        if (accessError || pauseMs === undefined) {
          throw error;
        }
        await new Promise((done) => setTimeout(done, pauseMs));
      }
    }
  }
}
