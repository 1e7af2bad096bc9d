import { Memory } from "../memory";
import type { Press } from "../net/press";
import type { Spin } from "../net/protocol";
import { newReqId } from "../net/reqid";

/** After this long, sending a spin again would be a bet that the player no longer expects. */
const expectedForMs = 30_000;
/** After this long, what became of it is no longer news. */
const keptForMs = 30 * 60_000;

/** The spin that has had no answer. It outlives a reload, so that it is never sent under a second reqId. */
export class Unanswered {
  private readonly memory: Memory<Spin & { at: number; pressId?: string }>;

  constructor(
    uid: number,
    gameId: string,
    private readonly press: Press,
  ) {
    this.memory = new Memory(() => sessionStorage, `slotd:spin:${uid}:${gameId}`);
  }

  /**
   * The spin, and whether it may be sent again unasked. That takes the press under which it was made: the
   * platform admits that one only while the player has opened no game since, here or anywhere else.
   */
  get(): { spin: Spin; expected: boolean } | undefined {
    const kept = this.memory.get();
    if (kept) {
      const { at, pressId, ...spin } = kept;
      const age = Math.abs(Date.now() - at); // A clock can be turned back.
      return age < keptForMs ? { spin, expected: age < expectedForMs && pressId === this.press.id } : undefined;
    }
  }

  begin(wager: Omit<Spin, "reqId">): Spin {
    const reqId = newReqId();
    this.memory.set({ reqId, ...wager, at: Date.now(), pressId: this.press.id });
    return { reqId, ...wager };
  }

  forget() {
    this.memory.set(undefined);
  }
}
