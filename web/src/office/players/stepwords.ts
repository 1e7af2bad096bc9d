import type { Step } from "../../generated/admin";
import { count } from "../format";

type Win = Step["wins"][number];
type Money = (amount: number) => string;

const phases: Record<Step["phase"], string> = {
  1: "",
  2: ", cascade",
  3: "",
  4: ", cascade",
  5: ", multiplied",
  6: ", multiplied",
  7: ", expansion",
  8: ", bonus",
  9: ", respin",
};

export const stepTitle = ({ freeNo, freeTotal, phase }: Step) =>
  (freeNo > 0 ? `Free spin ${freeNo} of ${freeTotal}` : "Spin") + phases[phase];

export function winText({ kind, count: cells, symbol, multiplier }: Win): string {
  const symbols = `${cells} × ${symbol}`;
  const kinds: Record<NonNullable<Win["kind"]>, string> = {
    scatter: `${symbols}, scatter`,
    expansion: `${symbol} over ${cells} reels`,
    multiplier: `Added by ${symbols}`,
    prize: `Bonus prize of ${symbol}`,
    cash: `Cash on ${symbols}`,
    fullScreen: "Full screen",
  };
  return (kind ? kinds[kind] : symbols) + (multiplier ? `, with ×${count(multiplier)}` : "");
}

/** What the extras say of one cell, a line each. */
export function cellNotes({ extras = {} }: Step, row: number, col: number, money: Money): string[] {
  const here = ([r, c]: number[]) => r === row && c === col;
  const values = (marks: typeof extras.cash, text: Money) =>
    (marks ?? []).filter(({ cell }) => here(cell)).map(({ value }) => text(value));
  return [
    ...(extras.covers ?? []).filter(({ cells }) => cells.some(here)).map(({ symbol }) => `as ${symbol}`),
    ...values(extras.multipliers, (value) => `×${count(value)}`),
    ...values(extras.cash, money),
    ...values(extras.spots, (value) => `cell ×${count(value)}`),
    ...(extras.held?.some(here) ? ["held"] : []),
  ];
}

/** What they say of the whole screen. */
export function stepFacts({ phase, extras: { chosen, respins = 0, collected, rung } = {} }: Step) {
  const facts: [string, string | number | false | undefined][] = [
    ["Chosen symbol", chosen],
    ["Respins left", (respins > 0 || phase === 9) && `${respins}`],
    ["Multiplier collected", collected && `×${count(collected)}`],
    ["Place in the cascade's multipliers", rung && rung + 1],
  ];
  return facts.filter(([, value]) => value);
}
