import type { ScatterRule } from "../../../generated/player";
import { amount, type Context, oneOf, pictured, type Section, type Sentences } from "./section";
import { hasLines, hasPays, outcomes, type SpinRules, scatterBands } from "./spin";

export const onFirstScreenOnly = ({ cascade }: SpinRules) => !!cascade && cascade.scatters !== "every";

/** Whether the only scatter is the symbol of that name, and a sentence under the pays says it all. */
export function hasSimpleScatter({ main, free }: Context) {
  return [...main.scatters, ...free.scatters].every(
    ([symbol, rule]) => symbol === "scatter" && !rule.with && !rule.picks && (rule.count ?? "cells") === "cells",
  );
}

/** The lowest count that brings anything, or Infinity. */
const leastOf = ({ pays, spins, picks }: ScatterRule = {}) =>
  Math.min(...Object.keys({ ...pays, ...spins, ...picks }).map(Number));

export function scatterSections(context: Context): Section[] {
  const { words, spin } = context;
  return [...(hasSimpleScatter(context) ? [] : spin.scatters)]
    .filter(([, rule]) => Number.isFinite(leastOf(rule)))
    .map(([symbol, rule]) => ({
      id: `scatter:${symbol}`,
      title: words.explain.scatter.title(pictured(symbol)),
      says: [...countRules(context, symbol, rule), ...(rule.picks ? bonusRules(context, symbol, rule) : [])],
    }));
}

function countRules({ words: { explain }, spin }: Context, symbol: string, rule: ScatterRule): Sentences {
  const { count = "cells", with: others = [], unless } = rule;
  const byLine = count === "run" && hasLines(spin);
  const rival = unless ? leastOf(spin.scatters.get(unless)) : Number.POSITIVE_INFINITY;
  const otherWilds = [...spin.wilds.keys()].some((wild) => wild !== symbol && !others.includes(wild));
  return [
    explain.scatter.counts[byLine ? "line" : count],
    byLine && !!(rule.pays ?? rule.picks) && explain.scatter.eachLine,
    byLine && rule.spins && explain.scatter.longestLine,
    others.length > 0 && explain.scatter.with(explain.or(others.map(pictured))),
    hasPays(spin, symbol) && otherWilds && explain.scatter.noStandIn,
    onFirstScreenOnly(spin) && explain.scatter.firstScreenOnly,
    !!unless && Number.isFinite(rival) && explain.scatter.unless(rival, pictured(unless)),
    rule.pays && explain.scatter.pays,
  ];
}

function bonusRules(context: Context, symbol: string, rule: ScatterRule): Sentences {
  const { words, spin } = context;
  const { prizes, stops = 0 } = rule;
  const { scatter, count } = words.explain;
  const worth = oneOf(
    words,
    outcomes(prizes).map((prize) => amount(context, prize, rule.betUnits)),
  );
  return [
    ...scatterBands(spin, rule, rule.picks).map((band) => scatter.picks(count(band), pictured(symbol), band.value)),
    Array.isArray(prizes) ? scatter.boxes(prizes.length, worth) : scatter.wheel(worth),
    stops > 0 && scatter.stops(stops),
    scatter.prizes,
  ];
}
