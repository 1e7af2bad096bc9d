import { signal } from "@preact/signals";
import { doubleTapMs } from "../../shared/doubletap";

/** Is up for a moment after what lies under a finger has changed, so that a tap meant for the old thing does nothing. */
export class TapGuard {
  readonly up = signal(false);
  private timer?: number;

  raise() {
    this.up.value = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.up.value = false;
    }, doubleTapMs);
  }

  /** Whether a tap counts. One that does not keeps the guard up, so no run of taps gets through, however long. */
  admits(): boolean {
    const up = this.up.peek();
    if (up) {
      this.raise();
    }
    return !up;
  }
}
