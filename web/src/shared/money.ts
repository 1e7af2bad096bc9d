/** Turns minor units into text, such as 1250 into "$12.50". */
export type MoneyFormat = (minorUnits: number) => string;

/** What some amounts are. The decimals come from the server: a browser's own are fewer than ISO 4217's for IDR, HUF and others. */
export interface Units {
  currency: string;
  decimals: number;
}

/** For a page that shows no amount, or has yet to learn its units. */
export const dollars: Units = { currency: "USD", decimals: 2 };

/** Formats money as its currency is written. A code that is not of ISO 4217's shape follows the number. */
export function moneyFormat({ currency, decimals }: Units, locale: string): MoneyFormat {
  const isIsoShape = /^[A-Z]{3}$/.test(currency);
  const format = new Intl.NumberFormat(locale, {
    ...(isIsoShape && { style: "currency", currency }),
    // No ISO currency has more than four. Of a coin's six or eight, most are zeros.
    minimumFractionDigits: decimals > 4 ? 2 : decimals,
    maximumFractionDigits: decimals,
  });
  // As decimal text: dividing would round balances near 2^53.
  return (minorUnits) =>
    format.format(`${minorUnits}e-${decimals}` as `${number}`) + (isIsoShape ? "" : `\u00a0${currency}`);
}
