import { expect, test } from "vitest";
import type { Cell, Paytable, Win } from "../../generated/player";
import { paytableWith, stepWith } from "../testing/steps";
import { wordsFor } from "../text";
import { tallyOf } from "./tally";

/** A win of 10 with a cell on each of these reels. */
const on = (cols: number[], fields: Partial<Win> = {}): Win => ({
  ...{ symbol: "A", count: cols.length, cells: cols.map((col, row): Cell => [row, col]), win: 10 },
  ...fields,
});
const groups = { bars: { symbols: ["A", "B"] }, cherries: { symbols: ["C"], anywhere: true } };

test.each<[Partial<Paytable>, Win[], string[]]>([
  [{}, [on([0, 1]), on([0, 1]), on([0, 1], { multiplier: 3 })], ["A 2 in a row · 2 lines 40", "A 2 in a row ×3 20"]],
  [{ direction: "both" }, [on([0, 1]), on([1, 2])], ["A 2 in a row 20", "A 2 in a row right 20"]],
  [{ direction: "any" }, [on([1, 2])], ["A 2 in a row 20"]],
  [{ direction: "both", ways: 8 }, [on([1, 1, 2, 2], { count: 2 })], ["A 2 reels · 4 ways right 20"]],
  [
    { direction: "both", groups },
    [on([0, 1], { symbol: "bars" }), on([2], { symbol: "cherries" })],
    ["A,B 2 in a row 20", "C 1 on a line 20"],
  ],
  [{ wins: "anywhere" }, [on([0, 1, 2]), on([0], { symbol: "scatter" })], ["A 3 anywhere 20", "scatter 1 scatter 20"]],
  [{ wins: "clusters" }, [on([0, 0]), on([2, 2]), on([1], { kind: "scatter", win: 0 })], ["A 2 clusters of 2 40"]],
  [{}, [on([], { kind: "prize", count: 1 }), on([], { kind: "prize", count: 1, win: 5 })], ["A 2 prizes 30"]],
  [{}, [on([0], { win: 30 }), on([0], { win: 30 })], ["A 1 in a row · 2 lines 100"]],
])("%j, case %#", (parts, wins, told) => {
  const items = tallyOf(paytableWith(parts), stepWith("ABC", { wins, multiplier: 200, stepWin: 100 }));
  const texts = items.map((item) =>
    [
      item.symbols,
      wordsFor("en").stage.readings[item.reading](item),
      item.fromRight && "right",
      item.multiplier && `×${item.multiplier}`,
      item.paid,
    ]
      .filter(Boolean)
      .join(" "),
  );
  expect(texts).toEqual(told);
});
