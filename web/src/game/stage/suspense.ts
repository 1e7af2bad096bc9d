import type { GameMath, Step } from "../../generated/player";
import { isFree } from "../net/protocol";
import { isBought, rulesIn, scattersOf } from "../play/spinrules";
import { includes } from "./screen";

/**
 * Whether a reel should take its time: the reels before it are one scatter short of free spins, and it could bring
 * that one. It never looks at what the reel does bring, so it neither teases nor gives the result away.
 * Where the page cannot be sure of that, no reel lingers.
 */
export function shouldLinger({ paytable, scatterReels }: GameMath, step: Step, spinsSoFar: number, col: number) {
  const [free, held] = [isFree(step), step.extras?.held ?? []];
  const rules = rulesIn(paytable, free);
  const { retrigger = true, maxSpins = 100 } = rules.feature?.freeSpin ?? {};
  const { spins, unless, count = "cells", with: others = [] } = scattersOf(rules).get("scatter") ?? {};
  // A run on lines also needs the right rows, and `unless` can take the award away again.
  if (!spins || unless || (count === "run" && !rules.ways && !rules.wins)) {
    return false;
  }
  const counted = ["scatter", ...others];
  const onReels = Array.from(
    { length: col },
    (_, c) => step.grid.filter((row, r) => counted.includes(row[c] ?? "") && !includes(held, r, c)).length,
  );
  const showing = count === "cells" ? onReels.reduce((sum, n) => sum + n, 0) : onReels.filter(Boolean).length;
  const oneShort = showing > 0 && showing === Math.min(...Object.keys(spins).map(Number)) - 1;
  const canAward =
    (free ? retrigger && spinsSoFar < maxSpins : !isBought(paytable, step)) && (count !== "run" || showing === col);
  const canLand =
    scatterReels[free ? "free" : "main"].includes(col) &&
    !rules.wildReels?.includes(col + 1) &&
    !rules.large?.reels.includes(col + 1) &&
    step.grid.some((row, r) => row[col] && !includes(held, r, col));
  return oneShort && canAward && canLand;
}
