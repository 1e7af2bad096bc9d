// A step's wins as a player is told them.

import type { Cell, Paytable, Step, Win } from "../../generated/player";
import { isFree } from "../net/protocol";
import { paidFor, waysOf } from "./maths";
import { isScatterWin, rulesIn } from "./spinrules";

/** How a win came about. "onLine" is a group that counts anywhere on its line. */
export type Reading = NonNullable<Win["kind"]> | "line" | "onLine" | "ways" | "anywhere" | "clusters";

/** Wins that read the same, such as those of several lines. */
export interface Item {
  reading: Reading;
  /** One, or those of a group. */
  symbols: string[];
  count: number;
  /** How many lines, ways, clusters or prizes it stands for. */
  times: number;
  fromRight: boolean;
  multiplier?: number;
  wins: Win[];
  cells: Cell[];
  /** After every multiplier. */
  paid: number;
}

export function readingOf(paytable: Paytable, win: Win): Reading {
  const line = paytable.groups?.[win.symbol]?.anywhere ? "onLine" : "line";
  return isScatterWin(win) ? "scatter" : (win.kind ?? paytable.wins ?? (paytable.ways ? "ways" : line));
}

export function tallyOf(paytable: Paytable, step: Step): Item[] {
  const bothSides = rulesIn(paytable, isFree(step)).direction === "both";
  const items = new Map<string, Item>();
  for (const win of step.wins.filter(({ win }) => win > 0)) {
    const [reading, { symbol, count, multiplier }] = [readingOf(paytable, win), win];
    const fromRight = bothSides && (reading === "line" || reading === "ways") && win.cells.every(([, col]) => col > 0);
    const key = [reading, symbol, count, fromRight, multiplier].join();
    const symbols = paytable.groups?.[symbol]?.symbols ?? [symbol];
    const item = items.get(key) ?? {
      reading,
      symbols,
      count,
      fromRight,
      multiplier,
      times: 0,
      wins: [],
      cells: [],
      paid: 0,
    };
    item.times += reading === "ways" ? waysOf(win) : 1;
    item.wins.push(win);
    item.cells.push(...win.cells);
    item.paid = Math.min(item.paid + paidFor(win, step), step.stepWin - step.jackpotWin);
    items.set(key, item);
  }
  return [...items.values()];
}

const parts = [
  "wins",
  "direction",
  "groups",
  "wilds",
  "scatters",
  "fullReels",
  "multiplierCells",
  "multiplierSymbol",
] as const;

/** Whether a game's wins need words. Plain lines are traced instead, and a plain cascade clears its ways too soon. */
export function needsTally(paytable: Paytable) {
  const { grid, ways, cascade, feature } = paytable;
  const hasParts = [false, true].some((free) => parts.some((part) => rulesIn(paytable, free)[part]));
  return (
    hasParts || !!grid.heights || !!feature?.holdAndWin || !!feature?.freeSpin?.chosen || (!!ways && !cascade?.enabled)
  );
}
