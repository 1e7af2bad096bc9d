import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Words, wordsFor } from "../../game/text";
import { forSeamless } from "../../game/text/seamless";
import type { Units } from "../../shared/money";
import { en, type SportsText } from "./en";
import { zh } from "./zh";

/** The game page's words and formats, and the book's own under `sports`. */
export interface SportsWords extends Words {
  sports: SportsText;
  /** A day and a time, to the minute. */
  when(iso: string): string;
  timeOfDay(at: number): string;
  /** From a decimal such as "0.5". */
  share(decimal: string): string;
}

function forSeamlessBook(text: SportsText): SportsText {
  const { screens, notPlaced, recover, debtRule } = text.seamless;
  return {
    ...text,
    screens: { ...text.screens, ...screens },
    problems: { ...text.problems, not_placed: notPlaced },
    operations: { ...text.operations, recover },
    rules: { ...text.rules, debtRule },
  };
}

export function sportsWordsFor(lang: string, units?: Units, seamless = false): SportsWords {
  const words = seamless ? forSeamless(wordsFor(lang, units)) : wordsFor(lang, units);
  const { locale } = words;
  const text = locale.startsWith(zh.lang) ? zh : en;
  const sports = seamless ? forSeamlessBook(text) : text;
  const when = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return {
    ...words,
    sports,
    // The shared dialogs would speak of rounds and spins.
    screens: { ...words.screens, ...sports.screens },
    history: sports.myBets,
    when: (iso) => when.format(new Date(iso)),
    timeOfDay: (at) => new Date(at).toLocaleTimeString(locale),
    share: (decimal) => words.percent(Number(decimal) * 10_000),
  };
}

export const SportsLanguage = createContext(sportsWordsFor("en"));
export const useSportsWords = () => useContext(SportsLanguage);
