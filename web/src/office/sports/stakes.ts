import type { OutcomeStakes } from "../../generated/admin";
import { counted } from "../format";
import { money } from "../money";

export type Sum = Omit<OutcomeStakes, "outcomeId">;

/** Adds bets up over their outcomes. Currencies stay apart, and so do test bets, which come last. */
export function sums(all: OutcomeStakes[]): Sum[] {
  const found: Sum[] = [];
  for (const { outcomeId: _, ...more } of all) {
    const sum = found.find((s) => s.currency === more.currency && !s.test === !more.test);
    if (!sum) {
      found.push(more);
      continue;
    }
    for (const field of ["bets", "stakes", "possibleReturn", "returned"] as const) {
      sum[field] += more[field];
    }
  }
  return found.sort((a, b) => Number(!!a.test) - Number(!!b.test));
}

function sumText({ currency, test, bets, stakes, possibleReturn, returned }: Sum): string {
  const paid = returned > 0 ? `, and returned ${money(returned, currency)}` : "";
  return `${counted(bets, test ? "test bet" : "bet")} staked ${money(stakes, currency)} to return up to ${money(possibleReturn, currency)}${paid}`;
}

export const stakesText = (all: OutcomeStakes[]) => sums(all).map(sumText).join("; ") || "No bets";
