import { useMemo } from "preact/hooks";
import type { OutcomeStakes } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { counted, moment, money } from "../format";
import { Badge } from "../ui/parts";

const nearlyFull = 80;

export function LimitUsed({ amount, limit }: { amount: number; limit: number }) {
  if (amount > limit) {
    return <Badge tone="bad">Over the limit</Badge>;
  }
  const used = limit && Math.floor((100 * amount) / limit);
  return <Badge tone={used >= nearlyFull ? "wait" : "plain"}>{used}%</Badge>;
}

/** Adding a market's bets up reads them all, so it is not done at an interval. `readAt` says when it was. */
export function useStakes(market: number) {
  const load = useLoad<OutcomeStakes[]>(url`/markets/${market}/stakes`);
  const readAt = useMemo(() => load.data && moment(Date.now()), [load.data]);
  return { load, readAt };
}

export function stakesText(all: OutcomeStakes[]): string {
  const sum = (field: keyof OutcomeStakes) => all.reduce((total, stakes) => total + stakes[field], 0);
  if (all.length === 0) {
    return "No bets";
  }
  const returned = sum("returned") > 0 ? `, and returned ${money(sum("returned"))}` : "";
  return `${counted(sum("bets"), "bet")} staked ${money(sum("stakes"))} to return up to ${money(sum("possibleReturn"))}${returned}`;
}
