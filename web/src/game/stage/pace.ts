import { computed, signal } from "@preact/signals";
import { StoredValue } from "../storage";
import { until } from "../wait";

const turboShare = 0.35;

/** How long a stage's pauses last. Turbo shortens all of them, and a tap cuts those of the present scene. */
export class Pace {
  private readonly remembered = new StoredValue<boolean>(() => localStorage, "slotd:turbo");
  private readonly wantsTurbo = signal(this.remembered.get() === true);
  readonly turbo = computed(() => this.allowed() && this.wantsTurbo.value);
  private hurried = false;
  private endPause?: () => void;

  /** `allowed` says whether the market allows either. */
  constructor(readonly allowed: () => boolean = () => false) {}

  toggleTurbo() {
    if (this.allowed()) {
      this.wantsTurbo.value = !this.wantsTurbo.value;
      this.remembered.set(this.wantsTurbo.value);
    }
  }

  /** Cuts the present scene short, and reports whether that changed anything. */
  hurry(): boolean {
    const cuts = this.allowed() && !this.hurried;
    if (cuts) {
      this.hurried = true;
      this.endPause?.();
    }
    return cuts;
  }

  nextScene() {
    this.hurried = false;
  }

  scaled(ms: number) {
    return this.turbo.value ? ms * turboShare : ms;
  }

  async pause(ms: number, signal: AbortSignal) {
    signal.throwIfAborted();
    if (!this.hurried) {
      await until(signal, (done) => {
        this.endPause = done;
        setTimeout(done, this.scaled(ms));
      });
    }
  }
}
