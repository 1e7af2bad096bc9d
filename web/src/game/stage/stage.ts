import { signal } from "@preact/signals";
import type { Cell, GameMath, Step } from "../../generated/player";
import { endedByCap, isCascade, isFree, isMultiplied, Phase } from "../net/protocol";
import { isScatterWin, rulesIn, spinTriggers } from "../play/spinrules";
import { type Item, needsTally, tallyOf } from "../play/tally";
import { sounds } from "../sound";
import type { Words } from "../text";
import { type Theme, themeOf } from "../themes";
import { pause, until } from "../wait";
import { Pace } from "./pace";
import { Reels } from "./reels";
import { type Screen, screenOf } from "./screen";
import { shouldLinger } from "./suspense";

export type Banner =
  | { kind: "big" | "mega" | "epic" | "jackpot" | "fullScreen"; amount: number }
  | { kind: "free" | "respins"; spins: number }
  | { kind: "chosen"; symbol: string };

/** A round's win earns a banner from these multiples of what it cost. */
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
  /** The last step whose screen has arrived. What stands around the reels goes by it, so as to give nothing away. */
  readonly landed = signal<Step | undefined>(undefined);
  /** That step, while its wins are lit. */
  readonly winning = signal<Step | undefined>(undefined);
  /** Whether wins are explained one by one. */
  readonly hasBreakdown: boolean;
  /** The wins that are explained, until the reels move again. */
  readonly breakdown = signal<Item[]>([]);
  /** The one of those wins that is lit by itself. */
  readonly lit = signal<Item | undefined>(undefined);
  /** The prizes of a bonus that have been opened. */
  readonly prizes = signal<number[] | undefined>(undefined);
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
    this.reels = new Reels(math.paytable, this.theme, words, pace);
    this.hasBreakdown = needsTally(math.paytable);
  }

  /** Whether the round has won at least what it cost. A smaller win is a loss, and is not cheered. */
  get isAhead() {
    const [won, step] = [this.roundWin.value, this.step.value];
    return won > 0 && !!step && (!!step.grantId || won >= step.bet);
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
    this.shown = this.step.value = this.landed.value = earlier.at(-1);
    this.breakdown.value = [];
    this.prizes.value = undefined;
    this.capped.value = !!this.shown && endedByCap(this.shown);
    this.roundWin.value = earlier.reduce((sum, step) => sum + step.stepWin, 0);
    this.freeTotal.value = this.shown?.freeTotal ?? 0;
    this.cascadeIndex.value = earlier.reduce(placeInSpin, 0);
    if (this.shown) {
      this.reels.show(screenOf(this.math.paytable, this.shown));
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
      grid.every((row) => row.length === shape.cols && row.every((s) => !s || symbols.includes(s)))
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
    const screen = screenOf(this.math.paytable, step);
    if (this.step.value?.step !== step.step) {
      this.cascadeIndex.value = placeInSpin(this.cascadeIndex.value, step);
    }
    this.step.value = step;
    this.breakdown.value = [];
    this.prizes.value = undefined;
    if (isCascade(step)) {
      await this.reels.cascade(before ? this.removedBy(before) : [], screen, signal);
      await this.pace.pause(120, signal);
    } else if (step.phase === Phase.respin) {
      await this.respin(step, screen, signal);
    } else if (startsSpin(step)) {
      await this.turnReels(step, screen, signal);
    } else {
      await this.followUp(step, screen, signal);
    }
    this.landed.value = step;
    if (step.extras?.covers && !isMultiplied(step) && step.phase !== Phase.bonus) {
      await this.pace.pause(250, signal);
      await this.reels.expand();
    }
  }

  private async turnReels(step: Step, screen: Screen, signal: AbortSignal) {
    const { grid, large } = rulesIn(this.math.paytable, isFree(step));
    if (step.freeNo === 1 && step.extras?.chosen) {
      await this.announce({ kind: "chosen", symbol: step.extras.chosen }, 2200, signal);
    }
    if (!this.reels.spinning) {
      sounds.spin();
    }
    this.reels.spin(screen);
    await this.pace.pause(450, signal);
    const stops = [];
    for (let col = 0; col < grid.cols; col++) {
      if (shouldLinger(this.math, step, this.freeTotal.value, col)) {
        this.reels.linger(col);
        await this.pace.pause(1300, signal);
      }
      stops.push(this.reels.stop(col, screen));
      const turnsWithNext = large?.reels.includes(col + 1) && large.reels.includes(col + 2);
      if (!turnsWithNext) {
        await this.pace.pause(130, signal);
      }
    }
    await Promise.all(stops);
  }

  private async respin(step: Step, screen: Screen, signal: AbortSignal) {
    if (this.landed.value?.phase !== Phase.respin) {
      this.reels.highlight(step.extras?.held ?? []);
      await this.pace.pause(700, signal);
      const spins = this.math.paytable.feature?.holdAndWin?.respins ?? 3;
      await this.announce({ kind: "respins", spins }, 1900, signal);
    }
    sounds.spin();
    this.reels.respin(screen);
    await this.pace.pause(600, signal);
    const stops = [];
    for (const col of screen.reels.keys()) {
      stops.push(this.reels.stopRespin(col, screen));
      await this.pace.pause(130, signal);
    }
    await Promise.all(stops);
    this.landed.value = step;
    await this.pace.pause(450, signal);
  }

  /** For the steps that keep their spin's last screen. */
  private async followUp(step: Step, screen: Screen, signal: AbortSignal) {
    this.reels.show(screen, step.phase !== Phase.expansion);
    if (isMultiplied(step)) {
      const cells = step.wins.flatMap((win) => win.cells);
      this.reels.highlight(cells);
      await this.pace.pause(400, signal);
      await this.reels.gather(cells);
    } else if (step.phase === Phase.bonus) {
      const prizes = step.wins.map(({ win }) => win);
      for (let opened = 0; opened <= prizes.length; opened++) {
        this.prizes.value = prizes.slice(0, opened);
        sounds.cash();
        await this.pace.pause(Math.min(700, 6000 / prizes.length), signal);
      }
    }
  }

  private removedBy(step: Step): Cell[] {
    const scattersGo = rulesIn(this.math.paytable, isFree(step)).cascade?.scatters === "every";
    return step.wins.filter((win) => !isScatterWin(win) || scattersGo).flatMap((win) => win.cells);
  }

  private async showWins(step: Step, signal: AbortSignal) {
    if (step.wins.length > 0) {
      const items = this.hasBreakdown ? tallyOf(this.math.paytable, step) : [];
      this.reels.highlight(step.wins.flatMap((win) => win.cells));
      this.winning.value = step;
      this.breakdown.value = items;
      sounds.win(this.cascadeIndex.value);
      await this.pace.pause(step.wins.some(({ kind }) => kind && kind !== "scatter") ? 1800 : 1050, signal);
      this.winning.value = undefined;
      if (items.length > 1) {
        await this.lightInTurn(items, signal);
      }
    }
  }

  private async lightInTurn(items: Item[], signal: AbortSignal) {
    for (const item of items) {
      this.lit.value = item;
      this.reels.highlight(item.cells);
      await this.pace.pause(Math.min(700, 5600 / items.length), signal);
    }
    this.lit.value = undefined;
    this.reels.highlight(items.flatMap((item) => item.cells));
  }

  private async showAwards(step: Step, signal: AbortSignal) {
    if (step.jackpotWin > 0) {
      await this.announce({ kind: "jackpot", amount: step.jackpotWin }, 4500, signal);
    }
    const fullScreen = step.wins.find(({ kind }) => kind === "fullScreen");
    if (fullScreen && !step.capped) {
      await this.announce({ kind: "fullScreen", amount: fullScreen.win }, 3200, signal);
    }
    // A round that has reached its largest win plays no more spins.
    if (step.freeTotal > this.freeTotal.value && step.hasNext) {
      this.reels.highlight(cellsOf(step, spinTriggers(rulesIn(this.math.paytable, isFree(step)))));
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

const startsSpin = ({ phase }: Step) => phase === Phase.mainSpin || phase === Phase.freeSpin;

/** Which screen of its spin a step shows, given that of the step before. */
const placeInSpin = (before: number, step: Step) => (startsSpin(step) ? 0 : before + Number(isCascade(step)));

const cellsOf = ({ grid }: Step, wanted: string[]) =>
  grid.flatMap((symbols, row) =>
    symbols.flatMap((symbol, col): Cell[] => (wanted.includes(symbol) ? [[row, col]] : [])),
  );
