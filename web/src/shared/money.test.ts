import { expect, test } from "vitest";
import { moneyFormat } from "./money";

test.each([
  ["EUR", 2, 123456, "€1,234.56"],
  ["JPY", 0, 123456, "¥123,456"],
  ["KWD", 3, 1500, "KWD\u00a01.500"],
  ["IDR", 2, 150, "IDR\u00a01.50"],
  ["USDT", 6, 1_500_000, "1.50\u00a0USDT"],
  ["USDT", 6, Number.MAX_SAFE_INTEGER, "9,007,199,254.740991\u00a0USDT"],
  ["GOLD", 0, 1500, "1,500\u00a0GOLD"],
])("%s with %i decimals shows %i as %s", (currency, decimals, amount, text) => {
  expect(moneyFormat({ currency, decimals }, "en")(amount)).toBe(text);
});
