import type { CampaignReport, Stock } from "../../generated/admin";
import { count } from "../format";
import { money } from "../money";
import { Badge, Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Named } from "./prize";

/** A row has no name if its item is only in an earlier version of the plan. */
type Row = Stock & { name?: string };

/** The plan's items in order, then those removed from it of which some were given out. */
function rows(stock: Stock[], planned: { code: string; name: string }[]): Row[] {
  return [
    ...planned.flatMap(({ code, name }) => stock.filter((s) => s.code === code).map((s) => ({ ...s, name }))),
    ...stock.filter((s) => s.used > 0 && !planned.some(({ code }) => code === s.code)),
  ];
}

function left({ name, total, used }: Row) {
  if (name === undefined || total === undefined) {
    return null;
  }
  return used < total ? count(total - used) : <Badge tone="bad">Sold out</Badge>;
}

const columns = (heading: string): Column<Row>[] => [
  [
    heading,
    ({ name, code }) =>
      name ? (
        <Named name={name} code={code} />
      ) : (
        <>
          <code>{code}</code> <Badge tone="plain">No longer in the plan</Badge>
        </>
      ),
    "prose",
  ],
  ["Used", (s) => count(s.used), "number"],
  ["Total", (s) => (s.total === undefined ? "No limit" : count(s.total)), "number"],
  ["Left", left, "number"],
];

export const StockCards = ({ books }: { books: CampaignReport }) => (
  <>
    <Card title="Stock of awards">
      <Table
        rows={rows(books.awardStock, books.plan.awards)}
        columns={[...columns("Award"), ["Cost", (s) => money(s.cost, books.currency), "number"]]}
      />
    </Card>
    <Card title="Stock of SKUs">
      <Table rows={rows(books.skuStock, books.plan.skus)} columns={columns("SKU")} empty="The plan has no SKUs." />
    </Card>
  </>
);
