import type { ComponentChildren } from "preact";
import type { ClaimKind, OutcomeStakes, StaffRequest, VerdictFields } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { approvalLimit, money } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/parts";
import { ClaimList } from "./claims";
import { useStakes } from "./liability";
import { commands, holdsMarket } from "./results";
import { stakesText, sums } from "./stakes";
import { type InEvent, marketTitle, requestsOf } from "./trade";

interface Props extends InEvent {
  kind: ClaimKind;
  label: string;
  submit: string;
  done: string;
  read?: (entries: Entries) => Pick<VerdictFields, "results" | "from" | "until">;
  children: (stakes?: OutcomeStakes[]) => ComponentChildren;
}

/** A command about a market's result. Its form shows the claims that it overrules, and it is refused if another has come since. */
export function Verdict(props: Props) {
  const { market, kind, label, submit, done, read } = props;
  return (
    <Change
      label={label}
      needs="operator"
      danger
      dismiss="Close"
      title={`${commands[kind]} ${marketTitle(props)}`}
      brief
      submit={submit}
      send={async ({ entries, reason, key }) => {
        const verdict = { kind, seenClaims: market.claims.length, ...read?.(entries) };
        const request = await post<StaffRequest>(url`/markets/${market.marketId}/result`, { reason, key, ...verdict });
        const held = request.status === "waiting" && holdsMarket(verdict);
        return outcomeOf(request, done) + (held ? " The market is held." : "");
      }}
    >
      <VerdictForm {...props} />
    </Change>
  );
}

function approvalText(stakes: OutcomeStakes[]): string {
  const currency = sums(stakes).find((s) => s.possibleReturn > approvalLimit(s.currency))?.currency;
  return currency
    ? `They could return more than ${money(approvalLimit(currency), currency)}, so a second person must approve.`
    : "This needs no second person, and is carried out at once.";
}

function VerdictForm(props: Props) {
  const { event, market, children } = props;
  const { load, readAt } = useStakes(market.marketId);
  return (
    <>
      <OthersNotice requests={requestsOf(props)} />
      {market.claims.length > 0 && <ClaimList event={event} market={market} />}
      {children(load.data)}
      <Loaded load={load}>
        {(stakes) => (
          <Notice tone="plain">
            {stakesText(stakes)}, as of {readAt}. {approvalText(stakes)}
          </Notice>
        )}
      </Loaded>
    </>
  );
}
