import type { Campaign } from "../../generated/admin";
import { hasRole, url } from "../api/client";
import { PromotionsPage } from "../promotions/page";
import { MerchantLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { StatusBadge } from "./status";

const columns: Column<Campaign>[] = [
  [
    "Campaign",
    (c) => (
      <a class="strong" href={url`#/campaigns/${c.campaignId}`}>
        {c.name}
      </a>
    ),
    "prose",
  ],
  ["Merchant", (c) => <MerchantLink id={c.merchantId} />],
  ["Currency", (c) => c.currency],
  ["Starts", (c) => <Time at={c.startsAt} />],
  ["Ends", (c) => <Time at={c.endsAt} />],
  ["Status", (c) => <StatusBadge status={c.status} />],
];

export const CampaignsPage = () => (
  <PromotionsPage
    about="In a campaign, one merchant's players earn draws at a wheel of awards."
    actions={
      hasRole("operator") && (
        <a class="button primary" href="#/campaigns/new">
          New campaign
        </a>
      )
    }
  >
    <Card>
      <Pages<Campaign> path="/campaigns" everySeconds={15}>
        {(all) => (
          <Table rows={all} rowKey={(c) => c.campaignId} columns={columns} empty="There are no campaigns yet." />
        )}
      </Pages>
    </Card>
  </PromotionsPage>
);
