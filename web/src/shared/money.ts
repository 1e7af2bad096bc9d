/** Turns minor units into text, such as 1250 into "$12.50". */
export type MoneyFormat = (minorUnits: number) => string;

/** Formats money as its currency is written. A code that is not ISO 4217's shape is shown in whole minor units. */
export function moneyFormat(currency: string, locale: string): MoneyFormat {
  if (!/^[A-Z]{3}$/.test(currency)) {
    return (minorUnits) => `${minorUnits.toLocaleString(locale)} ${currency}`;
  }
  const format = new Intl.NumberFormat(locale, { style: "currency", currency });
  const digits = format.resolvedOptions().maximumFractionDigits ?? 0;
  // As decimal text: dividing would round balances near 2^53.
  return (minorUnits) => format.format(`${minorUnits}e-${digits}` as `${number}`);
}
