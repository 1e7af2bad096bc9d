// What the rules page is made of, before it is drawn.

import type { Words } from "../../text";
import type { SpinRules } from "./spin";

export interface Section {
  /** The same subject has the same id in paid and in free spins. */
  id: string;
  title: string;
  /** Those that do not hold for this game are false or undefined. */
  says: Sentences;
  figure?: Figure;
}

export type Sentences = (string | false | undefined)[];

export type Figure =
  | { kind: "pays"; cards: Card[] }
  | { kind: "run"; symbol: string; count: number }
  | { kind: "lines"; heights: number[] }
  /** Each reel has, from the top, whether a cell shows the symbol. */
  | { kind: "example"; symbol: string; reels: boolean[][]; caption: string };

export interface Card {
  id: string;
  symbols: string[];
  note?: string;
  pays: [count: string, amount: string][];
}

/** What a section on one kind of spin is written from. The bet is the base bet. */
export interface Context {
  words: Words;
  bet: number;
  spin: SpinRules;
  main: SpinRules;
  free: SpinRules;
}

/** Stands for a symbol's picture in a title or a sentence. No symbol's name has a brace. */
export const pictured = (symbol: string) => `{${symbol}}`;

/** Text and the names of pictured symbols alternate, text first. */
export const splitAtPictures = (text: string) => text.split(/\{([\w-]+)\}/);

export const times = (factor: number) => `×${factor}`;

/** Hundredths of the bet as money. The product can be too large for a double. */
export function amount({ words, bet }: Pick<Context, "words" | "bet">, hundredths: number, betUnits = 1) {
  return words.money(Number((BigInt(bet) * BigInt(hundredths)) / BigInt(100 * betUnits)));
}

const mostListed = 10;

/** The values of a draw: all of a few, or the least and the greatest of many. */
export function oneOf({ explain }: Words, values: string[]) {
  return values.length > mostListed ? explain.between(values[0] ?? "", values.at(-1) ?? "") : explain.or(values);
}
