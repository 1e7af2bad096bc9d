import type { Bearer, BillingTerms, InvoiceSection } from "../../generated/admin";
import { rate } from "../format";
import { costs, monthName } from "./words";

export type Line = [label: string, amount: number];

/** Some lines, and their sum. */
export interface Step {
  lines: Line[];
  result: Line;
}

const some = (lines: Line[]) => lines.filter(([, amount]) => amount !== 0);

export function borneBy(bearer: Bearer, s: InvoiceSection, terms: BillingTerms): Line[] {
  const withinCap = { ...s.costs, freeRounds: s.costs.freeRounds - s.freeRoundsOverCap };
  return some([
    ...costs.filter(([cost]) => terms.bearers[cost] === bearer).map(([cost, name]): Line => [name, withinCap[cost]]),
    ["Free rounds above the cap", bearer === "merchant" ? s.freeRoundsOverCap : 0],
  ]);
}

/** Lays a section out as two sums. Each begins with a line that is always there, and leaves out any other that is 0. */
export function steps(s: InvoiceSection, terms: BillingTerms): [toNetRevenue: Step, toDue: Step] {
  const takenOff = (bearer: Bearer, how: string) =>
    borneBy(bearer, s, terms).map(([name, amount]): Line => [`${name}, ${how}`, -amount]);
  const adjusting = some([
    ["Jackpot wins, which the pools pay", s.jackpotWins],
    ["Jackpot contributions", -s.jackpotContributions],
    ["Wins of free rounds, counted as a cost", s.freeRoundWins],
    ["Debts collected outside wallets", s.debtsCollected],
    ...takenOff("shared", "shared"),
    ["Loss brought forward", -s.lossBroughtForward],
  ]);
  const settling = some([
    ["Jackpot contributions, paid to the pools", s.jackpotContributions],
    ["Jackpot wins, paid back from the pools", -s.jackpotWins],
    ...takenOff("house", "borne by the house"),
    ...s.corrections.map((c): Line => [`Correction to ${monthName(c.corrects)}: ${c.note}`, c.amount]),
  ]);
  return [
    { lines: [["Revenue: bets less wins", s.revenue], ...adjusting], result: ["Net revenue", s.netRevenue] },
    {
      lines: [[`Revenue share of ${rate(terms.revenueShare)}`, s.share], ...settling],
      result: [s.due < 0 ? "Due, from the house to the merchant" : "Due from the merchant", s.due],
    },
  ];
}
