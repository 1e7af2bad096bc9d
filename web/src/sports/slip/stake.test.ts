import { expect, test } from "vitest";
import { parseStake, stakeText } from "./stake";

test.each([
  ["20", 2, 2000],
  [" 20.5 ", 2, 2050],
  ["20,50", 2, 2050],
  [",5", 2, 50],
  ["20.", 2, 2000],
  ["0.29", 2, 29],
  ["1,000.50", 2, 100_050],
  ["1.000,50", 2, 100_050],
  ["1 000,5", 2, 100_050],
  ["1,000,000", 2, 100_000_000],
  ["２０。５", 2, 2050],
  ["1,000", 0, 1000],
  ["0,125", 3, 125],
  ["1.000", 3, 1000],
  ["1,000", 2, "ambiguous"],
  ["1,000", 3, "ambiguous"],
  ["1.000", 2, "decimals"],
  ["1.5", 0, "decimals"],
  ["", 2, "empty"],
  ["0,00", 2, "zero"],
  ["-5", 2, "unreadable"],
  ["1e3", 2, "unreadable"],
  ["1,2,3", 2, "unreadable"],
  ["2 0", 2, "unreadable"],
])("%j with %i decimals is %j", (typed, digits, stake) => {
  expect(parseStake(typed, digits)).toBe(stake);
});

test.each([
  [2000, 2, "20"],
  [5, 2, "0.05"],
  [1500, 0, "1500"],
  [1500, 3, "1.500"],
])("%i with %i decimals is typed as %s", (amount, digits, typed) => {
  expect([stakeText(amount, digits), parseStake(typed, digits)]).toEqual([typed, amount]);
});
