import type { Press } from "../net/press";
import type { Spin } from "../net/protocol";
import { StoredValue } from "../storage";

/** After this long, sending a spin again would be a bet that the player no longer expects. */
const resendWithinMs = 30_000;
/** After this long, the player is no longer told what became of it. */
const keptForMs = 30 * 60_000;

/** The spin that has had no answer. It outlives a reload, so that it is never sent under a second reqId. */
export class PendingSpin {
  private readonly stored: StoredValue<Spin & { at: number; pressId?: string }>;

  constructor(
    uid: number,
    gameId: string,
    private readonly press: Press,
  ) {
    this.stored = new StoredValue(() => sessionStorage, `slotd:spin:${uid}:${gameId}`);
  }

  /**
   * The spin, and whether it may be sent again without asking the player. It may if it is recent and the page is still
   * connected under the same press, which proves that the player has not opened a game anywhere since.
   */
  get(): { spin: Spin; mayResend: boolean } | undefined {
    const kept = this.stored.get();
    if (kept) {
      const { at, pressId, ...spin } = kept;
      const age = Math.abs(Date.now() - at); // A clock can be turned back.
      return age < keptForMs ? { spin, mayResend: age < resendWithinMs && pressId === this.press.id } : undefined;
    }
  }

  begin(spin: Spin): Spin {
    this.stored.set({ ...spin, at: Date.now(), pressId: this.press.id });
    return spin;
  }

  forget() {
    this.stored.set(undefined);
  }
}
