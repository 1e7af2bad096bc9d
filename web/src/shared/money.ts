/** Turns minor units into text, such as 1250 into "$12.50". */
export type MoneyFormat = (minorUnits: number) => string;

/** ISO 4217's decimals. A browser's own are those in common use, which for IDR, HUF and others are fewer. */
const unusualDigits = [
  [0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"],
  [3, "BHD IQD JOD KWD LYD OMR TND"],
  [4, "CLF UYW"],
] as const;

const isIsoCode = (currency: string) => /^[A-Z]{3}$/.test(currency);

/** How many decimals a currency's amounts are written with. */
export function minorDigits(currency: string): number {
  return isIsoCode(currency) ? (unusualDigits.find(([, codes]) => codes.includes(currency))?.[0] ?? 2) : 0;
}

/** Formats money as its currency is written. A code that is not ISO 4217's shape is shown in whole minor units. */
export function moneyFormat(currency: string, locale: string): MoneyFormat {
  if (!isIsoCode(currency)) {
    return (minorUnits) => `${minorUnits.toLocaleString(locale)} ${currency}`;
  }
  const digits = minorDigits(currency);
  const format = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  // As decimal text: dividing would round balances near 2^53.
  return (minorUnits) => format.format(`${minorUnits}e-${digits}` as `${number}`);
}
