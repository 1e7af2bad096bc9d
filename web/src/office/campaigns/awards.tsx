import type { Delivery } from "../../generated/admin";
import { url } from "../api/client";
import { words } from "../format";
import { PlayerLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Named, worth } from "./prize";
import { StatusBadge } from "./status";

const columns: Column<Delivery>[] = [
  ["When", (d) => <Time at={d.at} />],
  ["Player", (d) => <PlayerLink uid={d.uid} name={d.merchant_uid} />],
  [
    "Award",
    (d) => (
      <>
        <Named {...d} />
        <small>{worth(d, d.currency)}</small>
      </>
    ),
    "prose",
  ],
  ["Wheel", (d) => words(d.wheel)],
  [
    "Picked",
    (d) => (
      <>
        <code>{d.picked}</code>
        {d.picked !== d.code && <small>another stood in</small>}
      </>
    ),
  ],
  [
    "State",
    (d) => (
      <>
        <StatusBadge status={d.status} /> {d.status === "delayed" && <a href="#/awards">See why</a>}
      </>
    ),
  ],
];

export const RecentAwards = ({ campaign }: { campaign: number }) => (
  <Card>
    <Pages<Delivery> path={url`/campaigns/${campaign}/awards`} everySeconds={5}>
      {(all) => <Table rows={all} rowKey={(d) => d.awardId} columns={columns} empty="Nobody has drawn yet." />}
    </Pages>
  </Card>
);
