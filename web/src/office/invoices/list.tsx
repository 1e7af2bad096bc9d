import type { Billing, InvoiceSummary, Merchant } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Notice } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { TermsCard } from "./terms";
import { dues, monthName } from "./words";

/** A month of a merchant, with its invoice if it has been closed. */
export interface Row {
  merchantId: number;
  month: string;
  invoice?: InvoiceSummary;
}

export const closedRow = (invoice: InvoiceSummary): Row => ({ ...invoice, invoice });

export const invoiceColumns: Column<Row>[] = [
  [
    "Invoice",
    ({ merchantId, month, invoice }) => (
      <a href={url`#/invoices/${merchantId}/${month}`}>{invoice?.number ?? "Preview"}</a>
    ),
  ],
  ["Status", ({ invoice }) => (invoice ? <Badge tone="good">Closed</Badge> : <Badge tone="wait">Open</Badge>)],
  ["Due", ({ invoice }) => invoice && dues(invoice), "prose"],
];

export const InvoicesTab = ({ merchant }: { merchant: Merchant }) =>
  merchant.test ? <Notice tone="plain">A test merchant is never invoiced.</Notice> : <Invoiced merchant={merchant} />;

const Invoiced = ({ merchant }: { merchant: Merchant }) => (
  <Loaded load={useLoad<Billing>(url`/merchants/${merchant.id}/billing`, 15)}>
    {(billing) => (
      <>
        <TermsCard merchant={merchant} billing={billing} />
        <Card title="Invoices" actions={<a href="#/invoices">Month end of all merchants</a>}>
          <Table<Row>
            rows={[
              ...billing.open.map((month) => ({ merchantId: merchant.id, month })),
              ...billing.invoices.map(closedRow),
            ]}
            rowKey={(row) => row.month}
            empty="No month under its terms has begun."
            columns={[["Month", (row) => <strong>{monthName(row.month)}</strong>], ...invoiceColumns]}
          />
        </Card>
      </>
    )}
  </Loaded>
);
