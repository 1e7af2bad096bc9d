import type { Delivery } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { age, counted } from "../format";
import { EarlierAddressNote } from "../merchants/addresses";
import { PromotionsPage } from "../promotions/page";
import { CampaignLink, MerchantLink, PlayerLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, ExternalLink, Notice } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Named, worth } from "./prize";

const mostListed = 200;

const columns: Column<Delivery>[] = [
  [
    "Award",
    (d) => (
      <>
        <Named {...d} />
        <small>
          {worth(d, d.currency)} · <CampaignLink id={d.campaignId} />
        </small>
      </>
    ),
    "prose",
  ],
  [
    "Player",
    (d) => (
      <>
        <PlayerLink uid={d.uid} name={d.merchant_uid} />
        <small>
          <MerchantLink id={d.merchantId} />
        </small>
      </>
    ),
  ],
  [
    "Age",
    (d) => (
      <>
        {age(d.at)}
        <small>{counted(d.attempts, "attempt")}</small>
      </>
    ),
    "number",
  ],
  [
    "Last error",
    (d) => (
      <>
        {d.lastError || "No attempt has ended. Is a worker running?"}
        <small>
          req_id <code>{d.reqId}</code> {d.workflowUrl && <ExternalLink href={d.workflowUrl}>Workflow</ExternalLink>}
        </small>
        <EarlierAddressNote merchant={d.merchantId} sentTo={d.sentTo} />
      </>
    ),
    "prose",
  ],
  [
    "Actions",
    (d) => (
      <>
        <Retry award={d} />
        {d.kind === "goods" && <Resolve award={d} />}
      </>
    ),
    "actions",
  ],
];

export const StuckAwardsPage = () => (
  <PromotionsPage about="Lucky-draw awards that have not arrived, oldest first. Each is tried again by itself.">
    <Card>
      <Loaded load={useLoad<Delivery[]>("/awards", 5)}>
        {(all) => (
          <>
            {all.length >= mostListed && <Notice tone="wait">These are only the oldest {mostListed}.</Notice>}
            <Table rows={all} rowKey={(d) => d.awardId} columns={columns} empty="No award is stuck." />
          </>
        )}
      </Loaded>
    </Card>
  </PromotionsPage>
);

const Retry = ({ award }: { award: Delivery }) => (
  <Change
    label="Retry"
    needs="operator"
    title={`Retry “${award.name}” for ${award.merchant_uid}`}
    about={award.awardId}
    submit="Retry now"
    send={async ({ reason }) => {
      await post(url`/awards/${award.awardId}/retry`, { reason });
      return "The award will be tried within a few seconds.";
    }}
  >
    <p>Its req_id stays the same, so it cannot be delivered twice.</p>
  </Change>
);

const Resolve = ({ award }: { award: Delivery }) => (
  <Change
    label="Resolve"
    needs="operator"
    danger
    title={`Resolve “${award.name}” for ${award.merchant_uid}`}
    about={award.awardId}
    submit="Record as delivered"
    send={async ({ reason }) => {
      await post(url`/awards/${award.awardId}/resolve`, { reason });
      return "The award is recorded as delivered.";
    }}
  >
    <Notice tone="wait">
      Do this only once the merchant has confirmed that it delivered <code>{award.reqId}</code>. It will not be asked
      again, and this cannot be undone.
    </Notice>
  </Change>
);
