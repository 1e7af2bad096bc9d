import { useContext, useEffect } from "preact/hooks";
import type { Merchant } from "../../generated/admin";
import { url } from "../api/client";
import { reload } from "../api/load";
import { counted, duration } from "../format";
import { totals } from "../money";
import { sumUp } from "../transfers/backlog";
import { outgoing } from "../transfers/calls";
import { MerchantLink, Merchants } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Page, type Tone } from "../ui/parts";
import { Table } from "../ui/table";
import { currenciesOf } from "./currencies";
import { AddMerchant } from "./secrets";

const breakers: Record<Merchant["breaker"], [Tone, string]> = {
  closed: ["good", "Closed: calls go through"],
  half_open: ["wait", "Half open: the next call is a trial"],
  probing: ["wait", "Probing: a trial is under way"],
  open: ["bad", "Open: calls are held back"],
};

export const Breaker = ({ state }: { state: Merchant["breaker"] }) => (
  <Badge tone={breakers[state][0]}>{breakers[state][1]}</Badge>
);

export const Enabled = ({ merchant }: { merchant: Merchant }) => (
  <Badge tone={merchant.enabled ? "good" : "plain"}>{merchant.enabled ? "Enabled" : "Disabled"}</Badge>
);

export function MerchantsPage() {
  useEffect(reload, []);
  return (
    <Page
      title="Merchants"
      about="The casinos that launch these games."
      actions={
        <>
          <a class="button" href="#/invoices">
            Month end
          </a>
          <AddMerchant />
        </>
      }
    >
      <Card>
        <Loaded load={useContext(Merchants)}>
          {(merchants) => (
            <Table
              rows={merchants}
              empty="There are no merchants yet."
              columns={[
                [
                  "Merchant",
                  (m) => (
                    <>
                      <strong>
                        <MerchantLink id={m.id} />
                      </strong>
                      <small>{m.walletUrl}</small>
                      {m.walletKind === "seamless" && <small>Seamless wallet</small>}
                    </>
                  ),
                  "prose",
                ],
                ["Id", (m) => m.id],
                ["Currencies", (m) => currenciesOf(m).join(", "), "prose"],
                ["Status", (m) => <Enabled merchant={m} />],
                ["Breaker", (m) => <Breaker state={m.breaker} />],
                ["Backlog", backlog],
                [
                  "Actions",
                  (m) => (
                    <a class="button" href={url`#/merchants/${m.id}/statement`}>
                      Statement
                    </a>
                  ),
                  "actions",
                ],
              ]}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function backlog(merchant: Merchant) {
  const owed = totals(outgoing(merchant.backlog));
  const { count, oldestSeconds } = sumUp(merchant.backlog);
  return count === 0 ? (
    "None"
  ) : (
    <>
      {counted(count, "transfer")}
      {owed && `, ${owed}`}
      <small>oldest {duration(oldestSeconds)}</small>
    </>
  );
}
