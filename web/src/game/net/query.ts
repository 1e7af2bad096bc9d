import { signal } from "@preact/signals";
import { Denied } from "./http";

const leastGapMs = 2000;
const maxRetries = 3;

interface Source<Value> {
  load(): Promise<Value>;
  /** No request is made while this is false. */
  reachable(): boolean;
  /** Whether an answer is older than the one on show, as one from another server may be. */
  isBehind?(answer: Value, shown: Value): boolean;
}

/**
 * Has each request wait for the one before it, for answers that nothing else can put in order.
 * Those who ask meanwhile share the next.
 */
export function oneAtATime<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Value> | undefined;
  return () => {
    next ??= running.then(() => {
      const answer = load();
      [next, running] = [undefined, answer.catch(() => {})];
      return answer;
    });
    return next;
  };
}

/** The latest answer of one HTTP route. However often it is refreshed, it makes one request at a time, 2 s apart. */
export class Query<Value> {
  readonly answer = signal<Value | undefined>(undefined);
  readonly error = signal<"failed" | "denied" | undefined>(undefined);
  /** When the last answer came, by this device's clock. */
  readAt = 0;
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

  /** For a push that all of a merchant's players get at once, so that they do not all ask at once. */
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
    this.error.value = undefined;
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

  /** Drops an answer if a later request has already been answered. */
  private async ask() {
    const sequence = ++this.asked;
    await this.source.load().then(
      (answer) => {
        if (sequence > this.answered) {
          this.answered = sequence;
          this.accept(answer);
        }
      },
      (error) => sequence > this.answered && this.fail(error),
    );
  }

  private accept(answer: Value) {
    const shown = this.answer.peek();
    this.failures = 0;
    this.readAt = Date.now();
    this.error.value = undefined;
    if (!shown || !this.source.isBehind?.(answer, shown)) {
      this.answer.value = answer;
    }
  }

  private fail(error: unknown) {
    this.error.value = error instanceof Denied ? "denied" : "failed";
    this.wanted ||= !(error instanceof Denied) && ++this.failures <= maxRetries;
  }
}
