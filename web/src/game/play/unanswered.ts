import { Memory } from "../memory";
import type { Spin } from "../net/protocol";
import { newReqId } from "../net/reqid";

/** After this long, sending a spin again would be a bet that the player no longer expects. */
const lifeMs = 120_000;

/** The spin that has had no answer. It outlives a reload, so that it is never sent under a second reqId. */
export class Unanswered {
  private readonly memory: Memory<Spin & { at: number }>;

  constructor(uid: number, gameId: string) {
    this.memory = new Memory(() => sessionStorage, `slotd:spin:${uid}:${gameId}`);
  }

  get(): Spin | undefined {
    const kept = this.memory.get();
    if (kept) {
      const { at, ...spin } = kept;
      return Date.now() - at < lifeMs ? spin : undefined;
    }
  }

  begin(wager: Omit<Spin, "reqId">): Spin {
    const reqId = newReqId();
    this.memory.set({ reqId, ...wager, at: Date.now() });
    return { reqId, ...wager };
  }

  forget() {
    this.memory.set(undefined);
  }
}
