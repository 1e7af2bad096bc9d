// The rules of one kind of spin, with the paytable's short forms and defaults written out.

import type { Paytable, ScatterRule, Weights, WeightsByReel, WildRule } from "../../../generated/player";

export interface SpinRules extends Omit<Paytable, "wilds" | "scatters"> {
  /** Both are in the order of the symbols. */
  wilds: Map<string, WildRule>;
  scatters: Map<string, ScatterRule>;
}

export function spinRules(paytable: Paytable, free: boolean): SpinRules {
  const freeSpin = paytable.feature?.freeSpin;
  const { awards = freeSpin?.awards, ...own } = (free && freeSpin?.rules) || {};
  const rules = { ...paytable, ...own };
  const spins = awards ?? (freeSpin?.scatter && freeSpin.spins ? { [freeSpin.scatter]: freeSpin.spins } : undefined);
  const inOrder = <Rule>(bySymbol: Record<string, Rule>) =>
    new Map(
      Object.entries(bySymbol)
        .filter(([symbol]) => rules.symbols.includes(symbol))
        .sort(([a], [b]) => rules.symbols.indexOf(a) - rules.symbols.indexOf(b)),
    );
  return {
    ...rules,
    cascade: rules.cascade?.enabled ? rules.cascade : undefined,
    wilds: inOrder<WildRule>({ wild: {}, ...rules.wilds }),
    scatters: inOrder<ScatterRule>({ scatter: { pays: rules.scatterPays, spins }, ...rules.scatters }),
  };
}

/** What a draw can come to, rising. */
export const valuesOf = (weights: Weights | number[] = 1) => {
  const values = typeof weights === "number" ? [weights] : Array.isArray(weights) ? weights : Object.keys(weights);
  return [...new Set(values.map(Number))].sort((a, b) => a - b);
};

export const valuesByReel = (weights: WeightsByReel, { grid }: SpinRules) =>
  Array.from({ length: grid.cols }, (_, col) => valuesOf(Array.isArray(weights) ? weights[col] : weights));

export const heightsOf = (spin: SpinRules) => valuesByReel(spin.grid.heights ?? spin.grid.rows, spin);

export const greatestHeights = (spin: SpinRules) => heightsOf(spin).map((heights) => Math.max(...heights));

export const cellCount = (spin: SpinRules) => greatestHeights(spin).reduce((sum, height) => sum + height);

export const hasLines = ({ ways, wins }: SpinRules) => !ways && !wins;

export const hasPays = ({ pays }: SpinRules, name: string) => Object.keys(pays[name] ?? {}).length > 0;

/** The counts from one to another bring a value. With no end, so does any higher count. */
export interface Band<Value> {
  from: number;
  to?: number;
  value: Value;
}

/** Reads a table by count, rising. A screen cannot show more than the most. */
export function bands<Value>(table: Record<string, Value> | undefined, most: number): Band<Value>[] {
  const entries = Object.entries(table ?? {}); // Keys that are whole numbers come in rising order.
  return entries.map(([count, value], i) => {
    const [from, next] = [Number(count), entries[i + 1]];
    return { from, to: next ? Number(next[0]) - 1 : from === most ? most : undefined, value };
  });
}

export function scatterBands<Value>(spin: SpinRules, { count = "cells" }: ScatterRule, table?: Record<string, Value>) {
  return bands(table, count === "cells" ? cellCount(spin) : spin.grid.cols);
}
