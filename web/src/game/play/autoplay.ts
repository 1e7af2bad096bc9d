import { signal } from "@preact/signals";

/** When autoplay stops by itself. The limits are amounts, and one that is absent sets none. */
export interface AutoplayPlan {
  rounds: number;
  /** No round starts that could take the run's bets, less its wins, past this. */
  lossLimit?: number;
  /** A round that wins this much is the last. */
  winLimit?: number;
}

/** Counts down the rounds that start by themselves, and keeps them within the player's limits. */
export class Autoplay {
  /** How many more rounds will start. */
  readonly left = signal(0);
  /** Whether it is on, its last round included. */
  readonly running = signal(false);
  /** The limit that ended the last run, until the next bet. */
  readonly stoppedAt = signal<"loss" | "win" | undefined>(undefined);
  private plan: AutoplayPlan = { rounds: 0 };
  private lost = 0;

  start(plan: AutoplayPlan) {
    this.plan = plan;
    this.lost = 0;
    this.left.value = plan.rounds;
    this.running.value = true;
  }

  stop() {
    this.left.value = 0;
    this.running.value = false;
  }

  /** Notes that a round starts, and reports whether it is one of autoplay's. */
  beginRound(): boolean {
    const automatic = this.left.value > 0;
    this.left.value -= Number(automatic);
    this.stoppedAt.value = undefined;
    return automatic;
  }

  endRound(bet: number, win: number) {
    const { lossLimit = Infinity, winLimit = Infinity } = this.plan;
    this.lost += bet - win;
    if (this.left.value > 0 && (win >= winLimit || this.lost + bet > lossLimit)) {
      this.stoppedAt.value = win >= winLimit ? "win" : "loss";
      this.stop();
    } else if (this.left.value === 0) {
      this.stop();
    }
  }
}
