import { expect, test } from "vitest";
import { sums } from "./stakes";

const stakes = (outcomeId: number, currency: string, amount: number, test?: boolean) => ({
  outcomeId,
  currency,
  test,
  bets: 1,
  stakes: amount,
  possibleReturn: 3 * amount,
  returned: 0,
});

test("bets are added up over outcomes, but never over currencies or with test ones", () => {
  const all = [stakes(1, "EUR", 7, true), stakes(1, "EUR", 100), stakes(1, "JPY", 500), stakes(2, "EUR", 20)];
  expect(sums(all).map((s) => [s.currency, !!s.test, s.bets, s.stakes, s.possibleReturn])).toEqual([
    ["EUR", false, 2, 120, 360],
    ["JPY", false, 1, 500, 1500],
    ["EUR", true, 1, 7, 21],
  ]);
  expect(all[1]?.stakes).toBe(100);
});
