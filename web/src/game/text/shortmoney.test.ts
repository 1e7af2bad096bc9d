import { expect, test } from "vitest";
import { shortMoneyFormat } from "./shortmoney";

test.each([
  ["USD", 2, "en", 20, "$0.20"],
  ["USD", 2, "en", 125_000, "$1,250"],
  ["USD", 2, "en", 125_000_000, "$1.25M"],
  ["USD", 2, "en", 123_999_999, "≈1.23M"],
  ["USD", 2, "zh-CN", 20, "US$0.20"],
  ["USD", 2, "zh-CN", 1250, "12.50"],
  ["JPY", 0, "zh-CN", 50_000_000, "5000万"],
  ["KWD", 3, "en", 1125, "1.125"],
  ["USDT", 6, "en", 200_000, "0.20"],
])("%s of %i decimals in %s has %i on a cell as %s", (currency, decimals, locale, amount, text) => {
  expect(shortMoneyFormat({ currency, decimals }, locale)(amount)).toBe(text);
});
