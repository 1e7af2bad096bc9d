import type { Paytable, Step } from "../../generated/player";
import { losingStep } from "./platform";

export const paytableWith = (parts: Partial<Paytable>): Paytable => ({
  ...{ gameId: "ox", version: 1, grid: { rows: 2, cols: 3 }, symbols: ["A", "B", "C", "W"], pays: {} },
  ...parts,
});

/** A step whose rows have a letter for each symbol, and a dot for none. */
export const stepWith = (rows: string, fields: Partial<Step> = {}): Step => ({
  ...losingStep,
  ...{ roundId: 1, reqId: "", bet: 20, step: 0, balance: 0, hasNext: false },
  grid: rows.split(" ").map((row) => [...row].map((symbol) => symbol.replace(".", ""))),
  ...fields,
});
