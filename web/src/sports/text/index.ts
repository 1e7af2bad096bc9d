import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Words, wordsFor } from "../../game/text";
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

export function sportsWordsFor(lang: string, units?: Units): SportsWords {
  const words = wordsFor(lang, units);
  const { locale } = words;
  const sports = locale.startsWith(zh.lang) ? zh : en;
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
