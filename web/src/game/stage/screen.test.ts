import { expect, test } from "vitest";
import { Phase } from "../net/protocol";
import { paytableWith, stepWith } from "../testing/steps";
import { type Screen, screenOf, showcase } from "./screen";

const reelsOf = ({ reels }: Screen) => reels.map((faces) => faces.map(({ symbol }) => symbol || ".").join(""));
const holdAndWin = { symbol: "C", count: 2, values: 100, chance: 1 };

test("a reel is as tall as it stands, but keeps its empty cells in a respin", () => {
  const paytable = paytableWith({ grid: { rows: 2, cols: 3, heights: [1, 2, 2] } });
  expect(reelsOf(screenOf(paytable, stepWith("ABC .BA")))).toEqual(["A", "BB", "CA"]);
  expect(reelsOf(screenOf(paytable, stepWith("..C .C.", { phase: Phase.respin })))).toEqual([".", ".C", "C."]);
});

test("a cover has its wild's factor, and leaves in sight what still counts", () => {
  const paytable = paytableWith({ feature: { holdAndWin }, multiplierSymbol: { symbol: "B", values: 7 } });
  const { reels } = screenOf(
    paytable,
    stepWith("WWW ABC", {
      extras: {
        covers: [
          {
            symbol: "W",
            cells: [
              [1, 0],
              [1, 1],
              [1, 2],
            ],
          },
        ],
        multipliers: [
          { cell: [0, 0], value: 2 },
          { cell: [1, 0], value: 2 },
          { cell: [1, 1], value: 7 },
        ],
        cash: [{ cell: [1, 2], value: 40 }],
      },
    }),
  );
  expect(reels[0]?.[0]?.factor).toBe(2);
  expect(reels.map((faces) => faces[1])).toMatchObject([
    { factor: undefined, cover: { symbol: "W", factor: 2, seeThrough: false } },
    { multiplier: 7, cover: { factor: undefined, seeThrough: true } },
    { cash: 40, cover: { seeThrough: true } },
  ]);
});

test("large symbols are those of the spin's own rules, and give way to a held cell", () => {
  const rules = { large: { reels: [2, 3], rows: 2 } };
  const paytable = paytableWith({ grid: { rows: 3, cols: 3 }, feature: { freeSpin: { rules } } });
  const blocks = (fields: object, rows = "ABB ABB ACC") => screenOf(paytable, stepWith(rows, fields)).blocks;
  const [upper, lower] = [
    { symbol: "B", row: 0, rows: 2, firstCol: 1, lastCol: 2 },
    { symbol: "C", row: 2, rows: 1 },
  ];
  expect(blocks({})).toEqual([]);
  expect(blocks({ freeNo: 1 })).toMatchObject([upper, lower]);
  expect(blocks({ freeNo: 1, extras: { held: [[0, 1]] } }, "AWB ABB ACC")).toMatchObject([lower]);
});

test("the screen before the first round has no symbol with a role", () => {
  const paytable = paytableWith({ wilds: { W: {} }, feature: { holdAndWin } });
  expect(reelsOf(showcase(paytable))).toEqual(["AA", "BB", "AA"]);
});
