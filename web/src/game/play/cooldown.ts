import { signal } from "@preact/signals";
import { pause } from "../wait";

/** Makes the player wait out the market's minimum time between bets. */
export class Cooldown {
  /** Whole seconds until the next bet may be placed, while that is waited for. */
  readonly secondsLeft = signal(0);
  /** Whether this wait follows a spin that was refused as too fast. */
  readonly afterTooFast = signal(false);
  private notBefore = 0;

  /** The wait starts at the spin's reply. The platform's started earlier, so the next bet cannot be too soon. */
  hold(ms: number) {
    this.notBefore = performance.now() + ms;
  }

  refused(retryAfterMs: number) {
    this.hold(retryAfterMs);
    this.afterTooFast.value = true;
  }

  async wait(signal: AbortSignal) {
    try {
      for (let ms = this.msLeft; ms > 0; ms = this.msLeft) {
        this.secondsLeft.value = Math.ceil(ms / 1000);
        await pause(ms % 1000 || 1000, signal);
      }
    } finally {
      this.secondsLeft.value = 0;
      this.afterTooFast.value = false;
    }
  }

  get msLeft() {
    return Math.ceil(this.notBefore - performance.now());
  }
}
