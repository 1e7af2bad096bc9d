import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { dollars, type MoneyFormat, moneyFormat } from "../../shared/money";
import { forDemo } from "./demo";
import { en, type Text } from "./en";
import { shortMoneyFormat } from "./shortmoney";
import { zh } from "./zh";

export interface Words extends Text {
  money: MoneyFormat;
  /** Money in few characters, for one cell of the reels. */
  shortMoney: MoneyFormat;
  /** Money, with a plus before a gain. */
  signed: MoneyFormat;
  /** What a symbol is called. One that has no name here goes by the paytable's. */
  symbol(theme: string, symbol: string): string;
  modeName(name: string): string;
  /** From hundredths of a percent. */
  percent(rate: number): string;
  /** From hundredths, as 2.5×. */
  multiple(hundredths: number): string;
  time(iso: string): string;
  /** From a UTC date, such as 2026-01-31. */
  day(date: string): string;
  /** Roughly, in its two largest units. Seconds show only in the last minute. */
  span(seconds: number): string;
  duration(seconds: number): string;
  /** As 1:02:03. */
  clock(seconds: number): string;
}

const timeUnits = [
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

function span(seconds: number, locale: string) {
  const [minutes, hours, days] = [Math.floor(seconds / 60), Math.floor(seconds / 3600), Math.floor(seconds / 86_400)];
  const say = (n: number, unit: string) => n.toLocaleString(locale, { style: "unit", unit, unitDisplay: "short" });
  if (days > 0) {
    return `${say(days, "day")} ${say(hours % 24, "hour")}`;
  }
  if (hours > 0) {
    return `${say(hours, "hour")} ${say(minutes % 60, "minute")}`;
  }
  return minutes > 0 ? say(minutes, "minute") : say(Math.floor(seconds), "second");
}

const twoDigits = (n: number) => String(n).padStart(2, "0");

export function wordsFor(lang: string, units = dollars, demo = false): Words {
  const real = /^zh(\b|_)/i.test(lang) ? zh : en;
  const text = demo ? forDemo(real) : real;
  const { locale } = text;
  const names = new Map(
    Object.entries(text.symbols).flatMap(([theme, own]) =>
      Object.entries(own).map(([symbol, name]) => [`${theme}/${symbol}`, name]),
    ),
  );
  const clock = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium" });
  const money = moneyFormat(units, locale);
  return {
    ...text,
    money,
    shortMoney: shortMoneyFormat(units, locale),
    modeName: (name) => text.modes.names.get(name) ?? name.replaceAll("_", " ").replace(/^./, (c) => c.toUpperCase()),
    signed: (amount) => (amount > 0 ? "+" : "") + money(amount),
    symbol: (theme, symbol) => names.get(`${theme}/${symbol}`) ?? names.get(`plain/${symbol}`) ?? symbol,
    percent: (rate) => (rate / 10_000).toLocaleString(locale, { style: "percent", maximumFractionDigits: 2 }),
    multiple: (hundredths) => `${(hundredths / 100).toLocaleString(locale)}×`,
    time: (iso) => clock.format(new Date(iso)),
    day: (date) => new Date(date).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" }),
    span: (seconds) => span(seconds, locale),
    clock: (seconds) =>
      `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`,
    duration(seconds) {
      const [unit, size] = timeUnits.find(([, size]) => seconds % size === 0) ?? timeUnits[2];
      return (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
    },
  };
}

export const Language = createContext(wordsFor("en"));
export const useWords = () => useContext(Language);
