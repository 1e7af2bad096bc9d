// Free spins, and hold and win.

import type { FreeSpinRule } from "../../../generated/player";
import { hasLadder, multiplierKinds } from "./multipliers";
import { hasSimpleScatter } from "./scatters";
import { amount, type Context, oneOf, pictured, type Section, type Sentences, times } from "./section";
import { cellCount, countedByScatters, outcomes, type SpinRules, scatterBands } from "./spin";

export function freeSpinSections(context: Context, lines: number): Section[] {
  const { words, main, free } = context;
  const rule = main.feature?.freeSpin;
  if (!rule) {
    return [];
  }
  const { retrigger = true, maxSpins = 100 } = rule;
  const [awards, again] = [awardRules(context, main, maxSpins), retrigger ? awardRules(context, free, maxSpins) : []];
  const [factors, text] = [outcomes(rule.multiplier), words.explain.free];
  const [factor = 1] = factors;
  const awarding = [...main.scatters].filter(([, scatter]) => scatter.spins);
  const [symbol, first] = awarding[0] ?? ["scatter", {}];
  const says = [
    ...awards,
    awarding.length > 1 && text.addUp(maxSpins),
    factors.length > 1
      ? text.drawnMultiplier(oneOf(words, factors.map(times)))
      : factor > 1 && words.freeMultiplierRule(factor),
    ...(again.length === 0 || again.join() === awards.join()
      ? [words.retriggerRule(again.length > 0, maxSpins)]
      : [text.otherAwards(maxSpins), ...again]),
    ...keptRules(context),
    ...stickyRules(context),
  ];
  const count = scatterBands(main, first, first.spins)[0]?.from ?? 1;
  return [
    { id: "freeSpins", title: words.freeSpins, says, figure: { kind: "run", symbol, count } },
    { id: "chosen", title: words.explain.chosen.title, says: chosenRules(context, rule, lines) },
  ];
}

function awardRules(context: Context, spin: SpinRules, maxSpins: number) {
  const { words } = context;
  return [...spin.scatters].flatMap(([symbol, rule]) =>
    scatterBands(spin, rule, rule.spins).map((band) => {
      const spins = outcomes(outcomes(band.value).map((spins) => Math.min(spins, maxSpins)));
      const picture = hasSimpleScatter(context) ? undefined : pictured(symbol);
      return words.awardRule(words.explain.count(band), picture, oneOf(words, spins.map(String)), spins.length > 1);
    }),
  );
}

/** What lasts from one free spin to the next goes by the free spins' own rules alone. */
function keptRules({ words, free }: Context): Sentences {
  return [
    free.cascade?.keep && hasLadder(free) && words.explain.free.keepsLadder,
    free.multiplierSymbol?.keep && words.explain.free.keepsTotal(pictured(free.multiplierSymbol.symbol)),
  ];
}

function stickyRules({ words: { explain }, main, free }: Context): Sentences {
  const stickyIn = ({ wilds }: SpinRules) => [...wilds].filter(([, wild]) => wild.sticky);
  const [before, during] = [stickyIn(main), stickyIn(free)];
  const [all, text] = [[...before, ...during], explain.free];
  const any = (sticky: typeof all) => explain.or(sticky.map(([symbol]) => pictured(symbol)));
  return [
    before.length > 0 && text.stickyBefore(any(before)),
    during.length > 0 && text.stickyDuring(any(during)),
    all.some(([, wild]) => wild.expands) && text.stickyCovers,
    all.length > 0 && (main.cascade ?? free.cascade) && text.stickyInCascades,
    all.some(([symbol]) => countedByScatters(free).includes(symbol)) && text.stickyIsNoScatter,
  ];
}

function chosenRules({ words: { explain }, free }: Context, { chosen }: FreeSpinRule, lines: number): Sentences {
  if (!chosen) {
    return [];
  }
  const names = Array.isArray(chosen.symbols) ? chosen.symbols : Object.keys(chosen.symbols);
  const symbols = free.symbols.filter((symbol) => names.includes(symbol));
  return [
    explain.chosen.drawn(explain.or(symbols.map(pictured)), symbols.length > 1),
    explain.chosen.expands(lines),
    chosen.lineWins === false && explain.chosen.noLineWins,
    free.multiplierSymbol?.applies === "spin" && explain.chosen.notMultiplied(pictured(free.multiplierSymbol.symbol)),
  ];
}

export function holdSections(context: Context): Section[] {
  const { words, main, free } = context;
  const rule = main.feature?.holdAndWin;
  if (!rule) {
    return [];
  }
  const [text, cash, { respins = 3 }] = [words.explain.hold, pictured(rule.symbol), rule];
  const worth = outcomes(rule.values).map((value) => amount(context, value));
  const count = words.explain.count({ from: rule.count, to: rule.count === cellCount(main) ? rule.count : undefined });
  const says = [
    text.shows(cash, oneOf(words, worth)),
    text.starts(count, cash, !!(main.cascade ?? free.cascade), !!main.feature?.freeSpin),
    text.respins(respins, words.percent(rule.chance)),
    text.pays,
    !!rule.fullScreen && text.fullScreen(cellCount(main), amount(context, rule.fullScreen)),
    [main, free].some((spin) => multiplierKinds(spin).length > 0) && text.notMultiplied,
  ];
  return [{ id: "holdAndWin", title: text.title, says, figure: { kind: "run", ...rule } }];
}
