export const count = (n: number) => n.toLocaleString("en");
export const counted = (n: number, noun: string) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const percent = (measured: number, digits = 2) => `${measured.toFixed(digits)}%`;

/** Writes a whole number of small units as people type it: 1250 with two digits is "12.50". */
export function decimalText(units: number, digits: number): string {
  const text = String(units).padStart(digits + 1, "0");
  return digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`;
}

/** In hundredths of a percent. */
export type Rate = number;
/** A win over its bet, in hundredths: 250 is 2.5 times. */
export type Multiple = number;

export const rateText = (hundredths: Rate) => decimalText(hundredths, 2).replace(/0$/, "");
export const rate = (hundredths: Rate) => `${rateText(hundredths)}%`;
export const multipleText = (hundredths: Multiple) => decimalText(hundredths, 2).replace(/\.?0?0$/, "");
export const multiple = (hundredths: Multiple) => `${count(hundredths / 100)}×`;

/** Odds are whole ten-thousandths: 19000 is 1.90. */
export const oddsDigits = 4;
/** 1.00, which returns the stake and no more. */
export const evenOdds = 10 ** oddsDigits;
export const oddsText = (odds: number) => decimalText(odds, oddsDigits).replace(/0?0$/, "");

/** Every time is UTC, as the statements' days are. */
export const moment = (at: string | number) => new Date(at).toISOString().slice(0, 19).replace("T", " ");
export const daysAgo = (days: number) => moment(Date.now() - days * 86_400_000).slice(0, 10);

export function duration(seconds: number): string {
  const units = [
    [86_400, "d"],
    [3600, "h"],
    [60, "min"],
    [1, "s"],
  ] as const;
  let left = Math.max(0, Math.floor(seconds));
  const parts = units.map(([size, unit]) => {
    const whole = Math.floor(left / size);
    left %= size;
    return whole > 0 ? `${whole} ${unit}` : "";
  });
  const first = parts.findIndex(Boolean);
  return first < 0
    ? "0 s"
    : parts
        .slice(first, first + 2)
        .join(" ")
        .trim();
}

export const age = (at: string) => duration((Date.now() - Date.parse(at)) / 1000);

/** Turns a name from the API, such as cashed_out or betLevels, into words. */
export function words(name: string): string {
  const text = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.]/g, " ")
    .toLowerCase();
  return text
    .replace(/\b(rtp|url|vip)\b/g, (short) => short.toUpperCase())
    .replace(/^./, (first) => first.toUpperCase());
}
