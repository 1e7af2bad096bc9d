import type { Transfer } from "../../generated/admin";
import { useLoad } from "../api/load";
import { age, counted } from "../format";
import { EarlierAddressNote } from "../merchants/addresses";
import { MerchantLink, PlayerLink, RequestLink, TransferLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, ExternalLink, Notice, Page } from "../ui/parts";
import { Table } from "../ui/table";
import { Remedies } from "./actions";
import { amountOf, kindOf, TransferStatus } from "./status";

const mostListed = 500;

export function TransfersPage() {
  return (
    <Page
      title="Stuck transfers"
      about={
        <>
          Oldest first. Each is tried again by itself, or if it is a bet, rolled back. To find any other,{" "}
          <a href="#/players">search by its id</a>.
        </>
      }
    >
      <Card>
        <Loaded load={useLoad<Transfer[]>("/transfers", 5)}>
          {(transfers) => (
            <>
              {transfers.length >= mostListed && <Notice tone="wait">These are only the oldest {mostListed}.</Notice>}
              <Table
                rows={transfers}
                rowKey={(t) => t.id}
                empty="No transfer is stuck."
                columns={[
                  [
                    "Transfer",
                    (t) => (
                      <>
                        <strong>{kindOf(t)}</strong>{" "}
                        {t.roundId ? (
                          <small>
                            <TransferLink id={t.id} />
                          </small>
                        ) : (
                          <TransferLink id={t.id} />
                        )}
                        {t.workflowUrl && (
                          <small>
                            <ExternalLink href={t.workflowUrl}>Workflow</ExternalLink>
                          </small>
                        )}
                      </>
                    ),
                  ],
                  [
                    "Player",
                    (t) => (
                      <>
                        <PlayerLink uid={t.uid} name={t.merchantUid} />
                        <small>
                          <MerchantLink id={t.merchantId} />
                        </small>
                      </>
                    ),
                  ],
                  ["Amount", amountOf, "number"],
                  [
                    "Age",
                    (t) => (
                      <>
                        {age(t.createdAt)}
                        <small>{counted(t.attempts, "attempt")}</small>
                      </>
                    ),
                    "number",
                  ],
                  [
                    "Last error",
                    (t) => (
                      <>
                        <TransferStatus kind={t.kind} status={t.status} />
                        <small>{t.lastError}</small>
                        <EarlierAddressNote merchant={t.merchantId} sentTo={t.sentTo} />
                        {t.requests?.map((r) => (
                          <small key={r.id}>
                            <RequestLink id={r.id} /> to resolve it waits for a second person.
                          </small>
                        ))}
                      </>
                    ),
                    "prose",
                  ],
                  ["Actions", (t) => <Remedies transfer={t} />, "actions"],
                ]}
              />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
