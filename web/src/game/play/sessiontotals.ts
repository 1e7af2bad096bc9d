import { signal } from "@preact/signals";
import type { Session } from "../net/protocol";

/** The time played and the net result since the player's last break: the platform's figures, kept current here. */
export class SessionTotals {
  readonly seconds = signal<number | undefined>(undefined);
  readonly net = signal<number | undefined>(undefined);
  private began?: number;

  set({ seconds, net }: Session) {
    this.began = performance.now() - seconds * 1000;
    this.seconds.value = seconds;
    this.net.value = net;
  }

  /** Counts a bet or a paid win. The balance would not do, since gifts change it too. */
  add(amount: number) {
    this.net.value = (this.net.value ?? 0) + amount;
  }

  /** Runs the clock until the signal aborts. */
  run(signal: AbortSignal) {
    const timer = setInterval(() => {
      if (this.began !== undefined) {
        this.seconds.value = Math.floor((performance.now() - this.began) / 1000);
      }
    }, 250);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.began = undefined; // By the next connection a break may have reset the clock.
    });
  }
}
