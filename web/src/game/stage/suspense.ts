import type { GameMath, Step } from "../../generated/player";
import { isFree } from "../net/protocol";
import { freeSpinAwards } from "../play/maths";

/**
 * Whether a reel should take its time: the reels before it are one scatter short of free spins, and it could bring
 * that one. It never looks at what the reel does bring, so it neither teases nor gives the result away.
 */
export function shouldLinger({ paytable, scatterReels }: GameMath, step: Step, spinsSoFar: number, col: number) {
  const { retrigger = true, maxSpins = 100 } = paytable.feature?.freeSpin ?? {};
  const needed = freeSpinAwards(paytable).at(-1)?.[0] ?? 0;
  const showing = step.grid.flatMap((row) => row.slice(0, col)).filter((symbol) => symbol === "scatter").length;
  const canAward = !isFree(step) || (retrigger && spinsSoFar < maxSpins);
  return (
    canAward && showing > 0 && showing === needed - 1 && scatterReels[isFree(step) ? "free" : "main"].includes(col)
  );
}
