import { type MoneyFormat, moneyFormat, type Units } from "../../shared/money";

/** As many characters as can be read on one cell of a phone's reels. */
const room = 7;

/** Money for one cell: the first of ever shorter forms that fits. One that loses digits is rounded down, and marked. */
export function shortMoneyFormat(units: Units, locale: string): MoneyFormat {
  const { currency, decimals } = units;
  const full = moneyFormat(units, locale);
  const symbols = /^[A-Z]{3}$/.test(currency) ? [{ style: "currency", currency } as const, {}] : [{}];
  const format = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options);
  const whole = { trailingZeroDisplay: "stripIfInteger", minimumFractionDigits: Math.min(decimals, 2) } as const;
  const plain = symbols.map((symbol) => format({ ...symbol, ...whole, maximumFractionDigits: decimals }));
  const compact = symbols.map((symbol) => format({ ...symbol, notation: "compact", maximumSignificantDigits: 21 }));
  const cut = format({ notation: "compact", maximumSignificantDigits: 3, roundingMode: "trunc" });
  return (amount) => {
    const number = `${amount}e-${decimals}` as `${number}`;
    const forms = [full(amount), ...[...plain, ...compact].map((form) => form.format(number))];
    return forms.find((form) => form.length <= room) ?? `≈${cut.format(number)}`;
  };
}
