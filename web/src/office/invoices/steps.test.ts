import { expect, test } from "vitest";
import type { BillingTerms, InvoiceSection } from "../../generated/admin";
import { borneBy, steps } from "./steps";
import { addMonths, monthName } from "./words";

const terms: BillingTerms = {
  revenueShare: 1000,
  bearers: { prizes: "shared", gifts: "merchant", rebates: "shared", freeRounds: "house" },
  freeRoundsCap: 500,
};

const section: InvoiceSection = {
  currency: "USD",
  decimals: 2,
  games: [],
  bets: 9000,
  wins: 6000,
  revenue: 3000,
  jackpotWins: 5000,
  freeRoundWins: 200,
  jackpotContributions: 110,
  debtsCollected: 70,
  costs: { prizes: 40, gifts: 5, rebates: 90, freeRounds: 200 },
  corrections: [{ corrects: "2026-01", currency: "USD", amount: -3, note: "A typo" }],
  lossBroughtForward: 30,
  freeRoundsOverCap: 40,
  sharedCosts: 130,
  houseCosts: 160,
  netRevenue: 8000,
  lossCarriedForward: 0,
  share: 800,
  due: -4253,
};

test("the lines that an invoice shows add up to its results", () => {
  const both = steps(section, terms);
  expect(both.map(({ lines }) => lines.reduce((sum, [, amount]) => sum + amount, 0))).toEqual([8000, -4253]);
  expect(both[1].result).toEqual(["Due, from the house to the merchant", -4253]);
  expect(both[1].lines).toContainEqual(["Correction to January 2026: A typo", -3]);
  expect(borneBy("merchant", section, terms)).toEqual([
    ["Gifts and adjustments", 5],
    ["Free rounds above the cap", 40],
  ]);
});

test("months run over a year's end, and what is no month is left as it is", () => {
  expect(monthName(addMonths("2026-12", 1))).toBe("January 2027");
  expect(monthName("soon")).toBe("soon");
});
