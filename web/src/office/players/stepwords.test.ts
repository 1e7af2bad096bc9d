import { expect, test } from "vitest";
import type { Step } from "../../generated/admin";
import { cellNotes, stepFacts, stepTitle, winText } from "./stepwords";

const step = (fields: Partial<Step>): Step => ({
  roundId: 1,
  reqId: "a",
  bet: 100,
  step: 0,
  phase: 1,
  freeNo: 0,
  freeTotal: 0,
  grid: [],
  wins: [],
  multiplier: 100,
  stepWin: 0,
  jackpotWin: 0,
  hasNext: false,
  balance: 0,
  ...fields,
});

test("a later phase belongs to the spin that earned it", () => {
  expect(stepTitle(step({ phase: 9, freeTotal: 10 }))).toBe("Spin, respin");
  expect(stepTitle(step({ phase: 6, freeNo: 2, freeTotal: 10 }))).toBe("Free spin 2 of 10, multiplied");
});

test("a win says its kind, and the factor that it includes", () => {
  const win = { symbol: "coin", count: 6, cells: [], win: 1 };
  expect(winText({ ...win, multiplier: 3 })).toBe("6 × coin, with ×3");
  expect(winText({ ...win, kind: "cash" })).toBe("Cash on 6 × coin");
});

test("a cell has only its own notes", () => {
  const shown = step({
    extras: { held: [[0, 1]], cash: [{ cell: [0, 1], value: 5 }], covers: [{ symbol: "wild", cells: [[1, 0]] }] },
  });
  const notes = (row: number, col: number) => cellNotes(shown, row, col, (amount) => `$${amount}`);
  expect([notes(0, 1), notes(1, 0), notes(0, 0)]).toEqual([["$5", "held"], ["as wild"], []]);
});

test("the last respin says that none is left, and a plain spin says nothing", () => {
  expect(stepFacts(step({ phase: 9 }))).toEqual([["Respins left", "0"]]);
  expect(stepFacts(step({}))).toEqual([]);
});
