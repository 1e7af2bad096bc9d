import type { ComponentChildren } from "preact";
import type { ClaimKind, OutcomeStakes, StaffRequest, VerdictFields } from "../../generated/admin";
import { me, post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { money } from "../format";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/parts";
import { ClaimList } from "./claims";
import { stakesText, useStakes } from "./liability";
import { commands, holdsMarket } from "./results";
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

function VerdictForm(props: Props) {
  const { event, market, children } = props;
  const { load, readAt } = useStakes(market.marketId);
  const limit = me.value?.approvalLimit ?? 0;
  return (
    <>
      <OthersNotice requests={requestsOf(props)} />
      {market.claims.length > 0 && <ClaimList event={event} market={market} />}
      {children(load.data)}
      <Loaded load={load}>
        {(stakes) => (
          <Notice tone="plain">
            {stakesText(stakes)}, as of {readAt}.{" "}
            {stakes.reduce((sum, s) => sum + s.possibleReturn, 0) > limit
              ? `They could return more than ${money(limit)}, so a second person must approve.`
              : "This needs no second person, and is carried out at once."}
          </Notice>
        )}
      </Loaded>
    </>
  );
}
