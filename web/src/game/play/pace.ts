import { signal } from "@preact/signals";
import { pause } from "../wait";

/** Keeps the market's least time between bets. */
export class Pace {
  /** Whole seconds until the next bet may be placed, while that is waited for. */
  readonly secondsLeft = signal(0);
  /** Whether this wait follows a spin that was refused as too fast. */
  readonly hurried = signal(false);
  private notBefore = 0;

  /** It counts from an answer, which is later than the time that the platform counts from. */
  hold(ms: number) {
    this.notBefore = performance.now() + ms;
  }

  refused(retryAfterMs: number) {
    this.hold(retryAfterMs);
    this.hurried.value = true;
  }

  async wait(signal: AbortSignal) {
    try {
      for (let ms = this.msLeft; ms > 0; ms = this.msLeft) {
        this.secondsLeft.value = Math.ceil(ms / 1000);
        await pause(ms % 1000 || 1000, signal);
      }
    } finally {
      this.secondsLeft.value = 0;
      this.hurried.value = false;
    }
  }

  get msLeft() {
    return Math.ceil(this.notBefore - performance.now());
  }
}
