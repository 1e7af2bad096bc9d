import type { Backlog } from "../../generated/admin";
import { count, duration } from "../format";
import { MerchantLink } from "../ui/links";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";
import { amountOf, kinds, TransferStatus } from "./status";

export const sumUp = (all: Backlog[]) => ({
  count: all.reduce((sum, backlog) => sum + backlog.count, 0),
  oldestSeconds: Math.max(0, ...all.map((backlog) => backlog.oldestSeconds)),
});

export const Backlogs = ({ all }: { all: Backlog[] }) => (
  <Card title="Unfinished transfers" actions={<a href="#/transfers">The stuck queue</a>}>
    <Table
      rows={all}
      empty="Every transfer is finished."
      columns={[
        ["Merchant", (b) => <MerchantLink id={b.merchantId} />],
        ["Kind", (b) => kinds[b.kind]],
        ["Status", (b) => <TransferStatus kind={b.kind} status={b.status} />],
        ["Transfers", (b) => count(b.count), "number"],
        ["Currency", (b) => b.currency],
        ["Amount", amountOf, "number"],
        ["Oldest", (b) => duration(b.oldestSeconds), "number"],
      ]}
    />
  </Card>
);
