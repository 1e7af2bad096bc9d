// A wheel's geometry and chances, both from the weights that the platform sent.

import type { Slice } from "../../generated/player";

export interface Sector {
  slice: Slice;
  /** Its place in the list, from 1, which ties the two together without colour. */
  number: number;
  /** In turns, clockwise from the top. */
  start: number;
  size: number;
  /** Which of the theme's colours it has, unless it has no size. Neighbours differ. */
  colour?: number;
}

const colours = 4;

export const totalWeight = (wheel: Slice[]) => wheel.reduce((sum, { weight }) => sum + weight, 0);

/** Each is as large as its chance, so an award that cannot be won has no size. */
export function sectorsOf(wheel: Slice[]): Sector[] {
  const total = totalWeight(wheel);
  const drawn = wheel.filter(({ weight }) => weight > 0);
  const colourAt = (i: number) => (i > 0 && i === drawn.length - 1 && i % colours === 0 ? 2 : i % colours);
  return wheel.map((slice, i) => ({
    slice,
    number: i + 1,
    start: totalWeight(wheel.slice(0, i)) / total,
    size: slice.weight / total,
    colour: slice.weight > 0 ? colourAt(drawn.indexOf(slice)) : undefined,
  }));
}

export const middleOf = ({ start, size }: Sector) => start + size / 2;

/** A percentage in full, or else marked and cut short, so that it is never overstated and never reads as 0. */
export function chance(weight: number, total: number, locale: string) {
  const exact = (BigInt(weight) * 10n ** 8n) % BigInt(total) === 0n;
  const digits: Intl.NumberFormatOptions = exact
    ? { maximumFractionDigits: 6 }
    : {
        maximumFractionDigits: 2,
        maximumSignificantDigits: 3,
        roundingPriority: "morePrecision",
        roundingMode: "trunc",
      };
  return (exact ? "" : "≈") + (weight / total).toLocaleString(locale, { style: "percent", ...digits });
}
