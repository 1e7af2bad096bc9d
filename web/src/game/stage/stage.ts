import { signal } from "@preact/signals";
import type { Cell, GameMath, Step, Win } from "../../generated/player";
import { endedByCap, isCascade } from "../net/protocol";
import { sounds } from "../sound";
import type { Words } from "../text";
import { type Theme, themeOf } from "../themes";
import { pause, until } from "../wait";
import { Pace } from "./pace";
import { Reels } from "./reels";
import { shouldLinger } from "./suspense";

export type Banner = { kind: "big" | "mega" | "epic" | "jackpot"; amount: number } | { kind: "free"; spins: number };

/** A round's win earns a banner from these multiples of its bet. */
const bigWins = [
  [100, "epic"],
  [40, "mega"],
  [10, "big"],
] as const;

/** Shows steps. Live play and replays both go through it, and it decides nothing. */
export class Stage {
  readonly theme: Theme;
  readonly reels: Reels;
  /** The step on the reels, or on its way there. */
  readonly step = signal<Step | undefined>(undefined);
  /** That step, while its wins are lit. */
  readonly winning = signal<Step | undefined>(undefined);
  /** Whether wins are explained symbol by symbol. A cascade clears them too soon for that. */
  readonly hasBreakdown: boolean;
  /** The step whose wins are explained, until the reels move again. */
  readonly breakdownStep = signal<Step | undefined>(undefined);
  /** The one of those wins that is lit by itself. */
  readonly lit = signal<Win | undefined>(undefined);
  /** The sum of the round's steps shown so far. */
  readonly roundWin = signal(0);
  /** Which screen of its spin the step is, from 0. */
  readonly cascadeIndex = signal(0);
  readonly freeTotal = signal(0);
  /** Whether the round on the reels has ended at its largest win. */
  readonly capped = signal(false);
  readonly banner = signal<Banner | undefined>(undefined);

  private shown?: Step; // The last step that was shown to its end.
  private skipped?: () => void;

  constructor(
    readonly math: GameMath,
    words: Words,
    readonly pace = new Pace(),
  ) {
    this.theme = themeOf(math.paytable);
    this.reels = new Reels(math.paytable, this.theme, (symbol) => words.symbol(this.theme.name, symbol), pace);
    this.hasBreakdown = !!math.paytable.ways && !math.paytable.cascade?.enabled;
  }

  has(step: Step) {
    return this.shown?.roundId === step.roundId && this.shown.step === step.step;
  }

  /** Whether the stage has shown this step or the one before it. */
  follows(step: Step) {
    return this.has(step) || this.has({ ...step, step: step.step - 1 });
  }

  /** Puts the stage where it would be after a round's earlier steps. */
  resume(earlier: Step[]) {
    this.shown = this.step.value = earlier.at(-1);
    this.breakdownStep.value = undefined;
    this.capped.value = !!this.shown && endedByCap(this.shown);
    this.roundWin.value = earlier.reduce((sum, step) => sum + step.stepWin, 0);
    this.freeTotal.value = this.shown?.freeTotal ?? 0;
    this.cascadeIndex.value = earlier.reduce((cascadeIndex, step) => (isCascade(step) ? cascadeIndex + 1 : 0), 0);
    if (this.shown) {
      this.reels.show(this.shown.grid);
    }
  }

  /** Sets the reels going for a new round, before its first step is known. */
  spin() {
    this.resume([]);
    this.pace.nextScene();
    sounds.spin();
    this.reels.spin();
  }

  halt() {
    this.reels.halt();
  }

  /** Clears a round that will not be seen to its end here. */
  abandon() {
    this.halt();
    this.freeTotal.value = 0;
    if (this.step.value !== this.shown || this.shown?.hasNext) {
      this.resume([]);
    }
  }

  /** Whether a step can be shown here. One from another version of the game's math may not. */
  fits({ grid }: Step) {
    const { symbols, grid: shape } = this.math.paytable;
    return (
      grid.length === shape.rows &&
      grid.every((row) => row.length === shape.cols && row.every((s) => symbols.includes(s)))
    );
  }

  /** Cuts a banner short, or else the present scene if the market allows. It reports whether that changed anything. */
  skip(): boolean {
    this.skipped?.();
    return !!this.banner.value || this.pace.hurry();
  }

  /** If the signal aborts, the step counts as not shown, and can be played again. */
  async play(step: Step, signal: AbortSignal) {
    if (step.step === 0) {
      this.resume([]);
    }
    const wonBefore = this.roundWin.value;
    try {
      await this.land(step, signal);
      this.pace.nextScene(); // A tap that stopped the reels must not hide what they won.
      this.roundWin.value = wonBefore + step.stepWin;
      this.capped.value = endedByCap(step);
      await this.showWins(step, signal);
      if (this.capped.value) {
        await pause(1500, signal); // Time to read why, before a banner or autoplay takes it away.
      }
      await this.showAwards(step, signal);
      this.shown = step;
    } catch (error) {
      this.roundWin.value = wonBefore;
      throw error;
    } finally {
      this.winning.value = this.lit.value = undefined;
      this.pace.nextScene();
    }
  }

  private async land(step: Step, signal: AbortSignal) {
    const before = this.step.value === this.shown ? this.shown : undefined;
    this.cascadeIndex.value = isCascade(step)
      ? this.cascadeIndex.value + Number(this.step.value?.step !== step.step)
      : 0;
    this.step.value = step;
    this.breakdownStep.value = undefined;
    if (isCascade(step)) {
      await this.reels.cascade(before ? this.removedBy(before) : [], step.grid, signal);
      return this.pace.pause(120, signal);
    }
    if (!this.reels.spinning) {
      sounds.spin();
    }
    this.reels.spin();
    await this.pace.pause(450, signal);
    const stops = [];
    for (let col = 0; col < this.math.paytable.grid.cols; col++) {
      if (shouldLinger(this.math, step, this.freeTotal.value, col)) {
        this.reels.linger(col);
        await this.pace.pause(1300, signal);
      }
      stops.push(this.reels.stop(col, step.grid));
      await this.pace.pause(130, signal);
    }
    await Promise.all(stops);
  }

  private removedBy(step: Step): Cell[] {
    const scattersGo = this.math.paytable.cascade?.scatters === "every";
    return step.wins.filter((win) => win.symbol !== "scatter" || scattersGo).flatMap((win) => win.cells);
  }

  private async showWins(step: Step, signal: AbortSignal) {
    if (step.wins.length > 0) {
      this.reels.highlight(step.wins.flatMap((win) => win.cells));
      this.winning.value = step;
      this.breakdownStep.value = this.hasBreakdown ? step : undefined;
      sounds.win(this.cascadeIndex.value);
      await this.pace.pause(1050, signal);
      this.winning.value = undefined;
      if (this.hasBreakdown && step.wins.length > 1) {
        await this.lightInTurn(step.wins, signal);
      }
    }
  }

  private async lightInTurn(wins: Win[], signal: AbortSignal) {
    for (const win of wins) {
      this.lit.value = win;
      this.reels.highlight(win.cells);
      await this.pace.pause(700, signal);
    }
    this.lit.value = undefined;
    this.reels.highlight(wins.flatMap((win) => win.cells));
  }

  private async showAwards(step: Step, signal: AbortSignal) {
    if (step.jackpotWin > 0) {
      await this.announce({ kind: "jackpot", amount: step.jackpotWin }, 4500, signal);
    }
    // A round that has reached its largest win plays no more spins.
    if (step.freeTotal > this.freeTotal.value && step.hasNext) {
      this.reels.highlight(scatters(step));
      await this.pace.pause(700, signal);
      await this.announce({ kind: "free", spins: step.freeTotal - this.freeTotal.value }, 1900, signal);
    }
    this.freeTotal.value = step.freeTotal;
  }

  /** Ends a round, with a banner if it won enough. */
  async celebrate(signal: AbortSignal) {
    const [amount, last] = [this.roundWin.value, this.shown];
    const kind = bigWins.find(([multiple]) => last && amount >= multiple * last.bet)?.[1];
    this.freeTotal.value = 0;
    if (kind && !last?.jackpotWin) {
      await this.announce({ kind, amount }, 3200, signal);
    }
  }

  private async announce(banner: Banner, ms: number, signal: AbortSignal) {
    sounds.fanfare();
    this.banner.value = banner;
    try {
      await until(signal, (done) => {
        this.skipped = done;
        setTimeout(done, ms);
      });
    } finally {
      this.banner.value = undefined;
    }
  }
}

const scatters = ({ grid }: Step) =>
  grid.flatMap((symbols, row) => symbols.flatMap((symbol, col): Cell[] => (symbol === "scatter" ? [[row, col]] : [])));
