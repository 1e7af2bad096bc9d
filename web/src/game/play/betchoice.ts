import { signal } from "@preact/signals";
import { StoredValue } from "../storage";

/** The bet of the next round. The player's choice is remembered on this device, for each player and game. */
export class BetChoice {
  readonly levels = signal<number[]>([]);
  readonly amount = signal(0);
  /** Whether the bet has had to rise, until the player has been shown the levels. */
  readonly raised = signal(false);
  private remembered?: StoredValue<number>;

  constructor(levels: number[]) {
    this.offer(levels);
  }

  /** Goes back to this player's last choice. */
  recall(uid: number, gameId: string) {
    this.remembered = new StoredValue(() => localStorage, `slotd:bet:${uid}:${gameId}`);
    this.amount.value = this.remembered.get() ?? this.amount.value;
  }

  /** A bet that is not among the levels gives way to the next lower one, so it rises only if there is none. */
  offer(levels = this.levels.value) {
    const before = this.amount.value;
    this.levels.value = levels;
    this.amount.value = levels.findLast((level) => level <= before) ?? levels[0] ?? 0;
    this.raised.value ||= before > 0 && this.amount.value > before;
  }

  choose(level: number) {
    this.amount.value = level;
    this.remembered?.set(level);
  }

  /** The level that is so many steps from the present one, if there is one. */
  stepsAway(steps: number): number | undefined {
    return this.levels.value[this.levels.value.indexOf(this.amount.value) + steps];
  }
}
