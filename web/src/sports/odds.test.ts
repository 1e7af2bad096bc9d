import { expect, test } from "vitest";
import { oddsText, possibleReturn } from "./odds";

test.each([
  ["a single", 1000, [19_000], 1900],
  ["what floats would make a unit short", 100, [11_500], 115],
  ["an accumulator, which is rounded once and not for each leg", 1, [15_000, 15_000, 15_000], 3],
  ["a product past 2^53", 999_999_999_999, [10_001, 10_001], 1_000_200_009_998],
])("the return of %s", (_, stake, odds, amount) => {
  expect(possibleReturn(stake, odds, 2e12)).toEqual({ amount, capped: false });
});

test("a return is capped only above the largest", () => {
  expect(possibleReturn(500, [20_000], 1000)).toEqual({ amount: 1000, capped: false });
  expect(possibleReturn(500, Array(20).fill(1_000_000_000), 1000)).toEqual({ amount: 1000, capped: true });
});

test.each([
  [[30_000], "3.00"],
  [[19_050], "1.905"],
  [[10_001], "1.0001"],
  [[19_999, 19_999], "3.9996"],
  [[1_000_000_000], "100,000.00"],
  [[1_000_000_000, 1_000_000_000], "1,000,000+"],
])("odds of %j are shown as %s", (odds, text) => {
  expect(oddsText(...odds)).toBe(text);
});
