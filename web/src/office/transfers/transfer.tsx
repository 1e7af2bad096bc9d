import type { Transfer } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { EarlierAddressNote } from "../merchants/addresses";
import { money } from "../money";
import { RequestsCard } from "../requests/others";
import { GameLink, LogLink, MerchantLink, PlayerLink, TestBadge } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, ExternalLink, Facts, Notice, Page, Time } from "../ui/parts";
import { Remedies } from "./actions";
import { DisputeState, SettleDispute } from "./dispute";
import { CallsCard, RoundOfCall } from "./round";
import { amountOf, isFinished, kindOf, TransferStatus } from "./status";

export function TransferPage({ id }: { id: string }) {
  return (
    <Loaded load={useLoad<Transfer>(url`/transfers/${id}`, 5)}>
      {(t) => (
        <Page
          title={`${kindOf(t)} of ${t.merchantUid}`}
          up={["Stuck transfers", "#/transfers"]}
          about={
            <>
              <TransferStatus kind={t.kind} status={t.status} disputed={t.dispute && !t.dispute.settled} />
              <TestBadge merchant={t.merchantId} /> <code>{t.id}</code>
            </>
          }
          actions={
            <>
              <LogLink target={t.id} />
              {t.dispute && !t.dispute.settled && <SettleDispute dispute={t.dispute} />}
              {!isFinished(t) && <Remedies transfer={t} />}
            </>
          }
        >
          {t.dispute && <DisputeState dispute={t.dispute} />}
          {t.forward && (
            <Notice tone="plain">
              This sends on money that reached a seamless session, such as a prize or a gift. It does not end the
              session.
            </Notice>
          )}
          <RequestsCard title="Waiting for a second person" requests={t.requests} />
          <Card>
            <Facts
              of={{
                Amount: <strong>{amountOf(t)}</strong>,
                "Of that, jackpot": t.jackpotWin && money(t.jackpotWin, t.currency),
                Player: (
                  <>
                    <PlayerLink uid={t.uid} name={t.merchantUid} />, in session {t.sessionId}
                  </>
                ),
                Merchant: <MerchantLink id={t.merchantId} />,
                "Sent to": t.sentTo && (
                  <>
                    <code>{t.sentTo}</code> <EarlierAddressNote merchant={t.merchantId} sentTo={t.sentTo} />
                  </>
                ),
                Game: t.gameId && <GameLink id={t.gameId} merchant={t.merchantId} />,
                Round: t.roundId && <RoundOfCall call={t} roundId={t.roundId} />,
                "Free rounds": t.grantId && `Grant ${t.grantId}`,
                "Merchant's id": t.merchantTxId && <code>{t.merchantTxId}</code>,
                Created: <Time at={t.createdAt} />,
                Attempts: t.attempts,
                "Last attempt": t.triedAt && <Time at={t.triedAt} />,
                "Last error": t.lastError && <code>{t.lastError}</code>,
                "Next attempt": t.parked
                  ? "As soon as the merchant's wallet takes calls again"
                  : t.nextTryAt && <Time at={t.nextTryAt} />,
                Workflow: t.workflowUrl && <ExternalLink href={t.workflowUrl}>Open in Temporal</ExternalLink>,
              }}
            />
          </Card>
          <CallsCard calls={t.calls} current={t.id} />
        </Page>
      )}
    </Loaded>
  );
}
