import { useMemo } from "preact/hooks";
import type { OutcomeBook, OutcomeStakes } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { moment } from "../format";
import { money } from "../money";
import { MerchantLink } from "../ui/links";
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

/** Each of an outcome's liabilities on a line of its own, with how much of its limit that is. */
export function Liabilities({ of: { liabilities } }: { of: OutcomeBook }) {
  if (liabilities.length === 0) {
    return <span class="aside">None</span>;
  }
  return liabilities.map((l) => (
    <div key={`${l.testMerchantId} ${l.currency}`}>
      {money(l.amount, l.currency)} <LimitUsed amount={l.amount} limit={l.limit} />
      {l.testMerchantId && (
        <small>
          Test, at <MerchantLink id={l.testMerchantId} />
        </small>
      )}
    </div>
  ));
}
