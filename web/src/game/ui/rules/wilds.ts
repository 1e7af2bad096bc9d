import type { WildRule } from "../../../generated/player";
import { type Context, oneOf, pictured, type Section, type Sentences, times } from "./section";
import { countedByScatters, hasPays, outcomesByReel, type SpinRules } from "./spin";

const factorsOf = (wild: WildRule, spin: SpinRules) => outcomesByReel(wild.multiplier ?? 1, spin);

export const multiplies = (wild: WildRule, spin: SpinRules) =>
  factorsOf(wild, spin).some((factors) => factors.some((factor) => factor > 1));

/** The symbols that count for something else than their own pays, by what landed. */
function specialSymbols(spin: SpinRules) {
  const special = [...countedByScatters(spin), spin.feature?.holdAndWin?.symbol, spin.multiplierSymbol?.symbol];
  return spin.symbols.filter((symbol) => special.includes(symbol) && !spin.wilds.has(symbol));
}

/** Whether one sentence under the pays says it all. */
export function hasSimpleWild({ main, free }: Context) {
  return [main, free].every(
    (spin) =>
      JSON.stringify([...spin.wilds]) === '[["wild",{}]]' &&
      !spin.wins &&
      specialSymbols(spin).every((symbol) => symbol === "scatter"),
  );
}

export function wildSections(context: Context): Section[] {
  const { words, spin } = context;
  return [...(hasSimpleWild(context) ? [] : spin.wilds)].map(([symbol, wild]) => ({
    id: `wild:${symbol}`,
    title: words.explain.wild.title(pictured(symbol)),
    says: [
      ...standInRules(context, symbol, wild),
      ...(multiplies(wild, spin) ? multiplierRules(context, wild) : []),
      ...(wild.expands ? [words.explain.wild.expands[wild.expands], ...coverRules(context, symbol, wild)] : []),
    ],
  }));
}

function standInRules({ words: { explain }, spin }: Context, symbol: string, wild: WildRule): Sentences {
  const { except = [] } = wild;
  const unpaid = [...specialSymbols(spin), ...spin.wilds.keys()].filter((other) => !hasPays(spin, other));
  const barred = spin.symbols.filter((other) => other !== symbol && [...except, ...unpaid].includes(other));
  const groups = Object.entries(spin.groups ?? {}).filter(([name]) => except.includes(name));
  return [
    explain.wild.standsIn(explain.and(barred.map(pictured))),
    ...groups.map(([, group]) => explain.wild.notInGroup(explain.and(group.symbols.map(pictured)))),
    wild.alone ? explain.wild.alone : explain.wild.notAlone,
    spin.wins && explain.wild.servesAll(hasPays(spin, symbol)),
  ];
}

function multiplierRules({ words, spin }: Context, wild: WildRule): Sentences {
  const { explain } = words;
  const byReel = factorsOf(wild, spin).map((factors) => oneOf(words, factors.map(times)));
  const kinds = [...new Set(byReel)];
  const reelsWith = (kind: string) => byReel.flatMap((own, col) => (own === kind ? [col + 1] : []));
  const onReels = kinds
    .filter((kind) => kind !== times(1))
    .map((kind) => explain.wild.onReels(kind, explain.reels.numbered(reelsWith(kind))));
  return [
    explain.wild.multiplies(kinds.length === 1 ? kinds : onReels),
    isDrawn(wild, spin) && explain.wild.drawn,
    spin.ways ? explain.wild.eachWay : explain.wild.together[spin.wildMultipliers ?? "product"],
  ];
}

const isDrawn = (wild: WildRule, spin: SpinRules) => factorsOf(wild, spin).some((factors) => factors.length > 1);

function coverRules({ words: { explain }, spin }: Context, symbol: string, wild: WildRule): Sentences {
  const beneath = specialSymbols(spin);
  return [
    spin.wilds.size > 1 && explain.wild.coversNoWild,
    multiplies(wild, spin) && explain.wild.coverMultiplies(isDrawn(wild, spin)),
    beneath.length > 0 && explain.wild.stillCounts(explain.or(beneath.map(pictured))),
    countedByScatters(spin).includes(symbol) && explain.wild.coverIsNoScatter,
    spin.cascade && explain.wild.coversAgain,
  ];
}
