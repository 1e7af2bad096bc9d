// Cascades, and each kind of multiplier that has a section of its own.

import { type Context, oneOf, pictured, type Section, type Sentences, times } from "./section";
import { bands, outcomes, type SpinRules } from "./spin";
import { multiplies } from "./wilds";

const aboveOne = (factors: number[] = []) => factors.some((factor) => factor > 1);

export const hasLadder = ({ cascade }: SpinRules) => aboveOne(cascade?.multipliers);

export function multiplierKinds(spin: SpinRules) {
  const has = {
    cascade: hasLadder(spin),
    freeSpins: aboveOne(outcomes(spin.feature?.freeSpin?.multiplier)),
    wilds: [...spin.wilds.values()].some((wild) => multiplies(wild, spin)),
    fullReels: spin.fullReels,
    spin: aboveOne(outcomes(spin.spinMultiplier)),
    symbols: spin.multiplierSymbol,
    cells: spin.multiplierCells,
  };
  return Object.entries(has).flatMap(([kind, so]) => (so ? [kind] : []));
}

export function multiplierSections(context: Context): Section[] {
  const { words } = context;
  const { explain } = words;
  const symbol = pictured(context.spin.multiplierSymbol?.symbol ?? "");
  return [
    { id: "cascades", title: words.cascades, says: cascadeRules(context) },
    { id: "multiplierSymbol", title: explain.multiplierSymbol.title(symbol), says: symbolRules(context) },
    { id: "multiplierCells", title: explain.multiplierCells.title, says: cellRules(context) },
    { id: "fullReels", title: explain.fullReels.title, says: fullReelRules(context) },
    { id: "spinMultiplier", title: explain.spinMultiplier.title, says: spinRules(context) },
  ];
}

function cascadeRules({ words, spin }: Context): Sentences {
  const { cascade } = spin;
  return [
    cascade && words.cascadeRule,
    cascade?.scatters === "every" && spin.scatters.size > 0 && words.explain.scattersBurst,
    hasLadder(spin) && words.ladderRule(cascade?.multipliers?.map(times).join(", ") ?? ""),
  ];
}

function symbolRules({ words, spin: { multiplierSymbol: rule, cascade } }: Context): Sentences {
  if (!rule) {
    return [];
  }
  const text = words.explain.multiplierSymbol;
  return [
    text.shows(oneOf(words, outcomes(rule.values).map(times))),
    rule.draw === "reel" && text.byReel(!!cascade),
    cascade && text.stays,
    rule.applies === "spin" ? text.wholeSpin(!!cascade) : text.screen,
  ];
}

function cellRules({ words, spin: { multiplierCells: rule, scatters }, free }: Context): Sentences {
  const text = words.explain.multiplierCells;
  return [
    rule && text.rule(rule.multipliers.map(times).join(", ")),
    rule && text.cleared(!!free.multiplierCells?.keep),
    rule && scatters.size > 0 && text.noScatters,
  ];
}

function fullReelRules({ words: { explain }, spin }: Context): Sentences {
  const { fullReels: rule, wilds, scatters, grid } = spin;
  if (!rule) {
    return [];
  }
  const text = explain.fullReels;
  return [
    text.rule(explain.or(rule.symbols.map(pictured))),
    rule.with && text.with(explain.or(rule.with.map(pictured))),
    [...wilds.values()].some((wild) => wild.expands) && text.afterWilds,
    text.multiplies(bands(rule.multipliers, grid.cols).map((band) => text.band(explain.count(band), band.value))),
    scatters.size > 0 && text.noScatters,
  ];
}

function spinRules({ words, spin }: Context): Sentences {
  const factors = outcomes(spin.spinMultiplier);
  return [aboveOne(factors) && words.explain.spinMultiplier.rule(oneOf(words, factors.map(times)), factors.length > 1)];
}
