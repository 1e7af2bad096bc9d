// What the page works out from a paytable, for display only.

import type { BetMode, Paytable, Rules, Step, Win } from "../../generated/player";
import { rulesIn } from "./spinrules";

/** Multiplies and divides without rounding on the way, which doubles would at the largest bets. */
const scale = (amount: number, times: number, over: number) => Number((BigInt(amount) * BigInt(times)) / BigInt(over));

/** How many ways a win stands for: its cells on each reel, multiplied. */
export function waysOf({ cells }: Win) {
  const cols = cells.map(([, col]) => col);
  return [...new Set(cols)].reduce((ways, reel) => ways * cols.filter((col) => col === reel).length, 1);
}

export const priceOf = ({ cost }: Pick<BetMode, "cost">, baseBet: number) => scale(baseBet, cost, 100);

/** A win after its step's multiplier. The round's cap may have left the whole step less than that. */
export function paidFor({ win }: Win, step: Step) {
  return Math.min(scale(win, step.multiplier, 100), step.stepWin - step.jackpotWin);
}

/** What a bet would win of a pool. */
export function jackpotShare({ fullBet }: Rules, pool: number, bet: number) {
  return fullBet && bet < fullBet ? scale(pool, bet, fullBet) : pool;
}

/** The multipliers of a spin's screens, or none where all are 1. One that is drawn for the free spins is not in them. */
export function ladder(paytable: Paytable, free: boolean): number[] {
  const { cascade, feature } = rulesIn(paytable, free);
  const rungs = cascade?.enabled ? (cascade.multipliers ?? [1]) : [1];
  const factor = free && typeof feature?.freeSpin?.multiplier === "number" ? feature.freeSpin.multiplier : 1;
  return rungs.some((rung) => rung * factor > 1) ? rungs.map((rung) => rung * factor) : [];
}
