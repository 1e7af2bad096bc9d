import type { JackpotSettlement, MonthSettlement } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { count, daysAgo } from "../format";
import { param, withQuery } from "../route";
import { MerchantLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Notice, Page } from "../ui/parts";
import { Table } from "../ui/table";
import { closedRow, invoiceColumns, type Row } from "./list";
import type { Step } from "./steps";
import { Sums } from "./sums";
import { addMonths, moneyIn, monthName } from "./words";

export function MonthEndPage() {
  const month = param("month") || addMonths(daysAgo(0).slice(0, 7), -1);
  const load = useLoad<MonthSettlement>(url`/settlements/${month}`, onDemand);
  const isMonth = monthName(month) !== month;
  return (
    <Page
      title={`Month end: ${monthName(month)}`}
      up={["Merchants", "#/merchants"]}
      actions={
        isMonth &&
        [addMonths(month, -1), addMonths(month, 1)].map((other, index) => (
          <a key={index} class="button" href={withQuery({ month: other })}>
            {monthName(other)}
          </a>
        ))
      }
    >
      <Loaded load={load}>
        {({ final, open, invoices, jackpots }) => (
          <>
            {!final && <Notice tone="wait">This month is not final.</Notice>}
            <Card title="Invoices">
              <Table<Row>
                rows={[...open.map((merchantId) => ({ merchantId, month })), ...invoices.map(closedRow)]}
                empty="No merchant has billing terms for this month."
                columns={[["Merchant", (row) => <MerchantLink id={row.merchantId} />], ...invoiceColumns]}
              />
            </Card>
            {jackpots.map((one) => (
              <Jackpots key={one.currency} of={one} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Jackpots({ of }: { of: JackpotSettlement }) {
  const money = moneyIn(of);
  const toGrowth: Step = {
    lines: [
      ["Settled by all merchants", of.contributions - of.wins],
      ["The house's seed money, after wins", of.seedMoney],
      ["Wins paid, less those drawn", 0 - of.unpaid],
    ],
    result: ["Growth of the pools", of.growth],
  };
  return (
    <Card title={`Jackpots in ${of.currency}`}>
      <Table
        rows={of.merchants}
        columns={[
          ["Merchant", (m) => <MerchantLink id={m.merchantId} />],
          ["Contributions", (m) => money(m.contributions), "number"],
          ["− Wins", (m) => money(m.wins), "number"],
          ["= Pays the pools", (m) => <strong>{money(m.contributions - m.wins)}</strong>, "number"],
        ]}
      />
      <Sums step={toGrowth} money={money} />
      {of.fractions !== 0 && (
        <small>
          Beside that, the fractions that are too small to invoice yet changed by {count(of.fractions)} ten-thousandths
          of a minor unit.
        </small>
      )}
    </Card>
  );
}
