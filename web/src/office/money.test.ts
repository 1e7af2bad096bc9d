import { beforeEach, expect, test } from "vitest";
import type { Currency, Me } from "../generated/admin";
import { me } from "./api/client";
import { scaleText } from "./currencies/scale";
import { differences } from "./log/diff";
import { amountText, money, totals } from "./money";

const currency = (code: string, decimals: number, scale: number): Currency => ({
  code,
  decimals,
  scale,
  first: code === "USD",
  decimalsGuessed: false,
  playsAs: "",
  approvalLimit: 0,
});
const [usd, jpy] = [currency("USD", 2, 1_000_000), currency("JPY", 0, 1_500_000)];

beforeEach(() => {
  const currencies = [usd, jpy, currency("USDT", 6, 10_000_000_000)];
  me.value = { currency: "USD", currencies } as Me;
});

test("an amount goes by the decimals of its own currency, and by none that are guessed", () => {
  expect(["USD", "JPY", "USDT"].map((code) => amountText(1250, code))).toEqual(["12.50", "1250", "0.001250"]);
  expect(money(1250, "JPY")).toBe("¥1,250");
  expect(money(1250, "EUR")).toBe("1,250 minor units of EUR");
});

test("totals keep currencies apart", () => {
  const amounts = ["USD", "JPY", "USD"].map((code) => ({ currency: code, amount: 100 }));
  expect(totals(amounts)).toBe("$2.00 and ¥100");
});

test("a scale is stated in whole amounts", () => {
  expect(scaleText(jpy, usd)).toBe("$1.00 plays as ¥150");
  expect(scaleText(currency("EUR", 2, 6000), { ...jpy, scale: 1_000_000 })).toBe("¥1,000 plays as €0.06");
});

test("the audit log shows each amount in the currency of what it belongs to", () => {
  const shown = (value: object, around?: string) =>
    differences(null, value, around).map(({ field, after }) => `${field}: ${after}`);
  expect(shown({ amount: 500 }, "JPY")).toEqual(["Amount: ¥500"]);
  expect(shown({ details: { currency: "JPY", prizes: [{ amount: 500 }] } })).toContain("Details › Prizes: Amount ¥500");
  expect(shown({ betLevels: [100], currencyLevels: { JPY: [100, 200] } })).toEqual([
    "Bet levels: $1.00",
    "Currency levels › JPY: ¥100; ¥200",
  ]);
  expect(shown({ market: { maxBet: 500 }, otherCurrencies: [{ code: "JPY", maxBet: 500 }] })).toEqual([
    "Market › Max bet: $5.00",
    "Other currencies › JPY › Max bet: ¥500",
  ]);
  expect(shown(jpy)).toEqual(["Code: JPY", "Decimals: 0", "Scale: $1.00 plays as ¥150"]);
});
