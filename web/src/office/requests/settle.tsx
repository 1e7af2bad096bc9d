import type { SettleResult, Standings } from "../../generated/admin";
import { me, post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { duration } from "../format";
import { approvalLimit, money } from "../money";
import { Entrant } from "../promotions/entrant";
import { Loaded } from "../ui/loaded";
import { Card, Notice } from "../ui/parts";
import { Table } from "../ui/table";
import { outcomeOf, whyItWaits } from "./summary";

const closing = "The tournament is closing.";

export function Settle({ tournament: t }: { tournament: Standings }) {
  const asked = t.earlyEnd?.asked;
  const waits = !asked && (t.prizes[0]?.amount ?? 0) > approvalLimit(t.currency);
  return (
    <Change
      label="Settle now"
      needs="operator"
      primary
      disabled={!!asked && asked.by === me.value?.name}
      title={`Settle “${t.name}” now`}
      submit={waits ? "Ask for approval" : "Close it and pay"}
      send={async ({ reason }) => {
        const { request } = await post<SettleResult>(url`/tournaments/${t.tournamentId}/settle`, {
          reason,
          mayWait: true,
          approves: t.earlyEnd?.id,
        });
        return request ? outcomeOf(request, closing) : closing;
      }}
    >
      <p>
        It closes {waits ? "once that is approved" : "now"}, before the time that players were told.
        {!!t.graceSeconds && ` Open rounds have ${duration(t.graceSeconds)} to finish.`} Then the ranking is final, and
        its prizes are paid in full.
      </p>
      {waits && <Notice tone="wait">{whyItWaits("early_end", t.currency)}</Notice>}
      {asked && (
        <Notice tone="wait">
          This approves the request of {asked.by}: “{asked.reason}”
        </Notice>
      )}
    </Change>
  );
}

/** Whoever chooses the moment chooses the winners, so the approver sees who they would be. */
export const WouldWin = ({ tournament }: { tournament: number }) => (
  <Card title="Who would win now">
    <Loaded load={useLoad<Standings>(url`/tournaments/${tournament}`, 3)}>
      {({ top, currency }) => (
        <Table
          rows={top.filter(({ prize }) => prize > 0)}
          rowKey={(p) => p.uid}
          empty="Nobody has scored yet."
          columns={[
            ["Place", (p) => <strong>{p.place}</strong>],
            ["Player", (p) => <Entrant who={p} />, "prose"],
            ["Prize", (p) => money(p.prize, currency), "number"],
          ]}
        />
      )}
    </Loaded>
  </Card>
);
