import type { Transfer } from "../../generated/admin";
import { url } from "../api/client";
import { RoundLink, TransferLink } from "../ui/links";
import { Card, Time } from "../ui/parts";
import { Table } from "../ui/table";
import { hasSlotRound } from "./calls";
import { amountOf, kindOf, TransferStatus } from "./status";

/** What a call's roundId stands for. The merchant knows it by that number, so it is shown even where it leads nowhere. */
export function RoundOfCall({ call, roundId }: { call: Transfer; roundId: number }) {
  if (hasSlotRound(call)) {
    return <RoundLink id={roundId} />;
  }
  const placed = call.kind === "bet" ? call.status === "done" : call.kind !== "rollback";
  return placed ? (
    <>
      {roundId} to the merchant. It is one of <a href={url`#/players/${call.uid}/bets`}>the player's sports bets</a>.
    </>
  ) : (
    <>{roundId} to the merchant. Nothing has been played under it.</>
  );
}

/** A seamless wallet's bet, and the call that ends it. The one whose page this is has no link. */
export const CallsCard = ({ calls, current }: { calls?: Transfer[]; current?: string }) =>
  calls?.length ? (
    <Card title="The round's calls to the merchant">
      <Table
        rows={calls}
        rowKey={(t) => t.id}
        columns={[
          [
            "Call",
            (t) => (
              <>
                <strong>{kindOf(t)}</strong> {t.id === current ? "(this one)" : <TransferLink id={t.id} />}
              </>
            ),
          ],
          ["Created", (t) => <Time at={t.createdAt} />],
          ["Status", (t) => <TransferStatus kind={t.kind} status={t.status} />],
          ["Amount", amountOf, "number"],
        ]}
      />
    </Card>
  ) : null;
