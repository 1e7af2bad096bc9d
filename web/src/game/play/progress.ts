import { signal } from "@preact/signals";
import type { Session } from "../net/protocol";

/** The time and net result of the spell of play: the platform's last word, and what has happened since. */
export class Progress {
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
      this.began = undefined; // The next connection may begin another spell.
    });
  }
}
