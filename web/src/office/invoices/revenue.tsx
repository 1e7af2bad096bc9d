import type { CurrencyRevenue, Revenue } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { daysAgo } from "../format";
import { PeriodFields, periodOr } from "../merchants/period";
import { Filters } from "../ui/filters";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";
import { moneyIn } from "./words";

const products: Partial<Record<string, string>> = { sports: "Sports", lost_play: "Play lost in a restore" };

export function GamesTable({ of }: { of: CurrencyRevenue }) {
  const money = moneyIn(of);
  const games = of.games.map((game) => ({ ...game, label: products[game.product] ?? game.gameId }));
  return (
    <Table
      rows={games.length > 1 ? [...games, { ...of, label: <strong>Total</strong> }] : games}
      empty={`There was no play in ${of.currency}.`}
      columns={[
        ["Game", (row) => row.label],
        ["Bets", (row) => money(row.bets), "number"],
        ["− Wins", (row) => money(row.wins), "number"],
        ["= Revenue", (row) => <strong>{money(row.revenue)}</strong>, "number"],
      ]}
    />
  );
}

export function RevenueTab({ merchant }: { merchant: number }) {
  const { from, to } = periodOr(`${daysAgo(0).slice(0, 7)}-01`);
  const load = useLoad<Revenue>(url`/merchants/${merchant}/revenue?from=${from}&to=${to}`, onDemand);
  return (
    <>
      <Filters values={{ from, to }} submit="Show">
        <PeriodFields />
      </Filters>
      <Loaded load={load}>
        {({ currencies, final }) => (
          <>
            {currencies.map((one) => (
              <Card key={one.currency} title={`Revenue in ${one.currency}`}>
                <GamesTable of={one} />
              </Card>
            ))}
            <small>
              Wins are those that have been paid, jackpots and free rounds included.
              {!final && " These figures are not final."}
            </small>
          </>
        )}
      </Loaded>
    </>
  );
}
