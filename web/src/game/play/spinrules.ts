// What a paytable says of one kind of spin, for display only.

import type { Paytable, ScatterRule, Step, Weights, Win } from "../../generated/player";

/** The paytable as it holds in the main spin, or in free spins. */
export function rulesIn(paytable: Paytable, free: boolean): Paytable {
  const freeSpin = paytable.feature?.freeSpin;
  if (!free || !freeSpin?.rules) {
    return paytable;
  }
  const { awards = freeSpin.awards, ...own } = freeSpin.rules;
  return { ...paytable, ...own, feature: { ...paytable.feature, freeSpin: { ...freeSpin, awards } } };
}

/** Every scatter, in the long form. */
export function scattersOf({ scatters, scatterPays, feature }: Paytable): Map<string, ScatterRule> {
  const { scatter, spins: award, awards } = feature?.freeSpin ?? {};
  const spins = awards ?? (scatter && award ? { [scatter]: award } : undefined);
  const short = spins || scatterPays ? { scatter: { pays: scatterPays, spins } } : {};
  return new Map(Object.entries({ ...short, ...scatters }));
}

/** The symbols that count towards free spins. */
export const spinTriggers = (rules: Paytable) =>
  [...scattersOf(rules)].flatMap(([symbol, scatter]) => (scatter.spins ? [symbol, ...(scatter.with ?? [])] : []));

/** The symbols that go by where they landed, whatever covers them. */
export function countedAsLanded(rules: Paytable): string[] {
  const scatters = [...scattersOf(rules)].flatMap(([symbol, scatter]) => [symbol, ...(scatter.with ?? [])]);
  return [...scatters, rules.multiplierSymbol?.symbol, rules.feature?.holdAndWin?.symbol].flatMap((s) => s ?? []);
}

export const isScatterWin = ({ kind, symbol }: Win) => kind === "scatter" || (!kind && symbol === "scatter");

export const isBought = ({ betModes }: Paytable, { mode }: Pick<Step, "mode">) => !!mode && !!betModes?.[mode]?.buys;

export const valuesOf = (weights: Weights) =>
  typeof weights === "number" ? [weights] : Object.keys(weights).map(Number);

/** The heights that a reel can have. */
export function heightsOf({ grid: { rows, heights = rows } }: Paytable, col: number) {
  return valuesOf(Array.isArray(heights) ? (heights[col] ?? rows) : heights);
}

export const hasDrawnHeights = (paytable: Paytable) =>
  Array.from({ length: paytable.grid.cols }).some((_, col) => heightsOf(paytable, col).length > 1);
