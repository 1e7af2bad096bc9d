import type { Account, DrawEntry } from "../../generated/admin";
import { url } from "../api/client";
import { count } from "../format";
import { CampaignLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";

const causes: Record<DrawEntry["cause"], string> = {
  check_in: "Check-in",
  turnover: "Turnover",
  event: "Event",
  purchase: "Purchase",
  draw: "Draw",
  award: "Award",
};

const change = (by: number) => (by > 0 ? <span class="gain">+{count(by)}</span> : by < 0 && count(by));

const columns: Column<DrawEntry>[] = [
  ["When", (e) => <Time at={e.at} />],
  ["Campaign", (e) => <CampaignLink id={e.campaignId} />],
  [
    "Cause",
    (e) => (
      <>
        {causes[e.cause]} <code class="aside">{e.detail}</code>
      </>
    ),
    "prose",
  ],
  ["SKU", (e) => !!e.units && `${count(e.units)} × ${e.sku}`],
  ["Points", (e) => change(e.points), "number"],
  ["Draws", (e) => change(e.draws), "number"],
];

export const DrawLedger = ({ account }: { account: Account }) => (
  <Pages<DrawEntry> path={url`/players/${account.uid}/draws`}>
    {(entries) => <Table rows={entries} columns={columns} empty="This player has not taken part in a lucky draw." />}
  </Pages>
);
