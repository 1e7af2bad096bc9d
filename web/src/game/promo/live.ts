import { signal } from "@preact/signals";
import { Denied } from "../net/api";

const leastGapMs = 2000;
const maxRetries = 3;

interface Source<Value> {
  load(): Promise<Value>;
  /** While it says no, nothing is asked for. */
  reachable(): boolean;
  /** Whether an answer is older than the one on show, as one from another server may be. */
  isBehind?(answer: Value, shown: Value): boolean;
}

/** The latest answer to one question. However often it is refreshed, it asks once at a time, and pauses in between. */
export class Live<Value> {
  readonly answer = signal<Value | undefined>(undefined);
  readonly trouble = signal<"failed" | "denied" | undefined>(undefined);
  private wanted = false;
  private busy = false;
  private failures = 0;
  private asked = 0;
  private answered = 0;

  constructor(private readonly source: Source<Value>) {}

  refresh() {
    this.wanted = true;
    if (!this.busy) {
      void this.run();
    }
  }

  /** For news that all of a merchant's players get at once, so that they do not all ask at once. */
  refreshSoon(afterMs = 0) {
    return setTimeout(() => this.refresh(), afterMs + Math.random() * 3000);
  }

  /** Asks without a pause, for a player who waits to see what they have done. It never rejects. */
  async read() {
    await this.ask();
    if (this.wanted) {
      this.refresh();
    }
  }

  retry() {
    this.trouble.value = undefined;
    this.refresh();
  }

  private async run() {
    this.busy = true;
    while (this.wanted && this.source.reachable()) {
      this.wanted = false;
      await this.ask();
      await new Promise((done) => setTimeout(done, leastGapMs));
    }
    this.busy = false;
  }

  /** An answer that a later question's has overtaken is dropped. */
  private async ask() {
    const turn = ++this.asked;
    await this.source.load().then(
      (answer) => {
        if (turn > this.answered) {
          this.answered = turn;
          this.accept(answer);
        }
      },
      (error) => turn > this.answered && this.fail(error),
    );
  }

  private accept(answer: Value) {
    const shown = this.answer.peek();
    this.failures = 0;
    this.trouble.value = undefined;
    if (!shown || !this.source.isBehind?.(answer, shown)) {
      this.answer.value = answer;
    }
  }

  private fail(error: unknown) {
    this.trouble.value = error instanceof Denied ? "denied" : "failed";
    this.wanted ||= !(error instanceof Denied) && ++this.failures <= maxRetries;
  }
}
