import { signal } from "@preact/signals";

/** Longer than the gap within a double tap. */
export const guardMs = 600;

/** Is up for a moment after what lies under a finger has changed, so that a tap meant for the old thing does nothing. */
export class TapGuard {
  readonly up = signal(false);
  private timer?: number;

  raise() {
    this.up.value = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.up.value = false;
    }, guardMs);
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
