// The rules of one kind of spin, with the paytable's short forms and defaults written out.

import type { Paytable, ScatterRule, Weights, WeightsByReel, WildRule } from "../../../generated/player";
import { rulesIn, scattersOf, valuesOf } from "../../play/spinrules";

export interface SpinRules extends Omit<Paytable, "wilds" | "scatters"> {
  /** Both are in the order of the symbols. */
  wilds: Map<string, WildRule>;
  scatters: Map<string, ScatterRule>;
}

export function spinRules(paytable: Paytable, free: boolean): SpinRules {
  const rules = rulesIn(paytable, free);
  // The symbols "wild" and "scatter" have their roles even where the paytable says no more of them.
  const wilds = new Map<string, WildRule>([["wild", {}], ...Object.entries(rules.wilds ?? {})]);
  const scatters = new Map<string, ScatterRule>([["scatter", {}], ...scattersOf(rules)]);
  const inOrder = <Rule>(bySymbol: Map<string, Rule>) =>
    new Map(rules.symbols.flatMap((symbol) => [...bySymbol].filter(([name]) => name === symbol)));
  const cascade = rules.cascade?.enabled ? rules.cascade : undefined;
  return { ...rules, cascade, wilds: inOrder(wilds), scatters: inOrder(scatters) };
}

/** What a draw or a list can come to, each once and rising. */
export const outcomes = (weights: Weights | number[] = 1) =>
  [...new Set(Array.isArray(weights) ? weights : valuesOf(weights))].sort((a, b) => a - b);

export const outcomesByReel = (weights: WeightsByReel, { grid }: SpinRules) =>
  Array.from({ length: grid.cols }, (_, col) => outcomes(Array.isArray(weights) ? weights[col] : weights));

export const reelHeights = (spin: SpinRules) => outcomesByReel(spin.grid.heights ?? spin.grid.rows, spin);

export const greatestHeights = (spin: SpinRules) => reelHeights(spin).map((heights) => Math.max(...heights));

export const cellCount = (spin: SpinRules) => greatestHeights(spin).reduce((sum, height) => sum + height);

export const hasLines = ({ ways, wins }: SpinRules) => !ways && !wins;

export const hasPays = ({ pays }: SpinRules, name: string) => Object.keys(pays[name] ?? {}).length > 0;

export const countedByScatters = ({ scatters }: SpinRules) =>
  [...scatters].flatMap(([symbol, scatter]) => [symbol, ...(scatter.with ?? [])]);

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
