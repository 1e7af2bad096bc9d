// What a step puts on the reels. It comes from that step alone, so any step can be shown first.

import type { Cell, CellValue, Paytable, Step } from "../../generated/player";
import { isFree, Phase } from "../net/protocol";
import { countedAsLanded, heightsOf, rulesIn } from "../play/spinrules";

export interface Face {
  /** What landed, or "" in a respin's empty cell. */
  symbol: string;
  held?: boolean;
  /** The value of a multiplier symbol, and the factor of a wild. */
  multiplier?: number;
  factor?: number;
  cash?: number;
  /** What has expanded over it. If `seeThrough`, what landed still counts, and must stay in sight. */
  cover?: { symbol: string; factor?: number; seeThrough: boolean };
  /** The entry of a multiplier cell. It belongs to the place, and does not fall. */
  spot?: number;
}

/** A large symbol, which is drawn in place of its cells. */
export interface Block {
  symbol: string;
  row: number;
  rows: number;
  firstCol: number;
  lastCol: number;
}

export interface Screen {
  /** Each as tall as it stands. */
  reels: Face[][];
  blocks: Block[];
}

export const includes = (cells: Cell[], row: number, col: number) => cells.some(([r, c]) => r === row && c === col);

export function screenOf(paytable: Paytable, step: Step): Screen {
  const [rules, { extras = {} }] = [rulesIn(paytable, isFree(step)), step];
  const counted = countedAsLanded(rules);
  const face = (symbol: string, row: number, col: number): Face => {
    const valueIn = (list: CellValue[] = []) => list.find(({ cell }) => includes([cell], row, col))?.value;
    const covering = extras.covers?.find(({ cells }) => includes(cells, row, col))?.symbol;
    const value = valueIn(extras.multipliers);
    const [multiplier, factor] = symbol === rules.multiplierSymbol?.symbol ? [value] : [undefined, value];
    return {
      symbol,
      held: includes(extras.held ?? [], row, col),
      multiplier,
      factor: covering ? undefined : factor,
      cash: valueIn(extras.cash),
      cover: covering
        ? {
            symbol: covering,
            factor: step.phase === Phase.expansion ? undefined : factor,
            seeThrough: counted.includes(symbol) || (step.jackpotWin > 0 && symbol === rules.jackpot?.trigger.symbol),
          }
        : undefined,
      spot: valueIn(extras.spots),
    };
  };
  const reels = Array.from({ length: paytable.grid.cols }, (_, col) => {
    const height = step.phase === Phase.respin ? Math.max(...heightsOf(paytable, col)) : heightOf(step, col);
    return step.grid.slice(0, height).map((symbols, row) => face(symbols[col] ?? "", row, col));
  });
  return { reels, blocks: step.phase === Phase.respin ? [] : blocksOf(rules, reels) };
}

export const heightOf = ({ grid }: Step, col: number) => grid.filter((symbols) => symbols[col]).length;

/** A block with a cell that has something of its own to show stays in single cells. */
function blocksOf({ large, grid }: Paytable, reels: Face[][]): Block[] {
  const tall = large?.rows ?? grid.rows;
  if (!large || tall === 1) {
    return [];
  }
  const [firstCol, lastCol] = [Math.min(...large.reels) - 1, Math.max(...large.reels) - 1];
  return Array.from({ length: Math.ceil(grid.rows / tall) }, (_, i) => i * tall).flatMap((row) => {
    const faces = reels.slice(firstCol, lastCol + 1).flatMap((reel) => reel.slice(row, row + tall));
    const symbol = faces[0]?.symbol ?? "";
    const isOne = faces.every(
      (f) => f.symbol === symbol && !(f.held || f.cover || f.cash || f.multiplier || f.factor || f.spot),
    );
    return isOne ? { symbol, row, rows: Math.min(tall, grid.rows - row), firstCol, lastCol } : [];
  });
}

/** What stands there before the first round. Neighbouring reels share no symbol, so it looks like no win, nor near one. */
export function showcase(paytable: Paytable): Screen {
  const special = [false, true].flatMap((free) => {
    const rules = rulesIn(paytable, free);
    return ["wild", "scatter", ...Object.keys(rules.wilds ?? {}), ...countedAsLanded(rules)];
  });
  const ordinary = paytable.symbols.filter((symbol) => !special.includes(symbol));
  const reels = Array.from({ length: paytable.grid.cols }, (_, col) => {
    const half = ordinary.filter((_, i) => i % 2 === col % 2);
    const heights = heightsOf(paytable, col);
    return Array.from({ length: heights.at(-1 - (col % heights.length)) ?? 0 }, (_, row) => ({
      symbol: half[(row + Math.floor(col / 2)) % half.length] ?? paytable.symbols[0] ?? "",
    }));
  });
  return { reels, blocks: [] };
}
