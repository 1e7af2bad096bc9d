import type { Day, Merchant, MerchantStatement, TransferTotals } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { SelectField } from "../form/fields";
import { count, counted, daysAgo } from "../format";
import { money, signedMoney } from "../money";
import { param } from "../route";
import { Filters } from "../ui/filters";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { PeriodFields, periodOr } from "./period";

/** A day, or all of them as one. */
type Row = Day & { currency: string; label: string };

function rowsOf({ currency, days, totals }: MerchantStatement): Row[] {
  const rows = days.toReversed().map((day) => ({ ...day, currency, label: day.date }));
  return totals && days.length > 1 ? [{ ...totals, currency, label: "Total" }, ...rows] : rows;
}

const date: Column<Row> = [
  "Day",
  (d) => (
    <>
      <strong>{d.label}</strong>
      {!d.final && <small>not final</small>}
    </>
  ),
];

const prizes = (d: Row) => (
  <>
    {money(d.prizes, d.currency)}
    {d.tournamentPrizes > 0 && <small>{money(d.tournamentPrizes, d.currency)} tournaments</small>}
    {d.boardRewards > 0 && <small>{money(d.boardRewards, d.currency)} boards</small>}
    {d.drawAwards > 0 && <small>{money(d.drawAwards, d.currency)} lucky draws</small>}
  </>
);

const wins = (d: Row) => (
  <>
    {money(d.wins, d.currency)}
    {d.lostPlay !== undefined && <small>{signedMoney(d.lostPlay, d.currency)} net in a restore</small>}
  </>
);

const balance: Column<Row>[] = [
  date,
  ["Opening", (d) => money(d.opening, d.currency), "number"],
  ["+ In", (d) => money(d.in, d.currency), "number"],
  ["− Out", (d) => money(d.out, d.currency), "number"],
  ["− Bets", (d) => money(d.bets, d.currency), "number"],
  ["+ Wins", wins, "number"],
  ["+ Prizes", prizes, "number"],
  ["± Adjustments", (d) => signedMoney(d.adjustments, d.currency), "number"],
  ["= Closing", (d) => <strong>{money(d.closing, d.currency)}</strong>, "number"],
];

function inFlight(totals: TransferTotals, currency: string) {
  const { cashouts, rebates, wins, refunds } = totals;
  const transfers = Object.values(totals).reduce((sum, total) => sum + total.count, 0);
  const owed = [cashouts, rebates, wins, refunds].reduce((sum, total) => sum + (total?.amount ?? 0), 0);
  return (
    <>
      {money(owed, currency)}
      {transfers > 0 && <small>{counted(transfers, "transfer")}</small>}
    </>
  );
}

const besides: Column<Row>[] = [
  date,
  ["Jackpot paid in", (d) => money(d.jackpotContributions, d.currency), "number"],
  ["Jackpot won", (d) => money(d.jackpotWins, d.currency), "number"],
  ["Rebates paid", (d) => money(d.booked.rebates.amount, d.currency), "number"],
  ["In flight", (d) => inFlight(d.inFlight, d.currency), "number"],
  [
    "Free rounds",
    ({ freeRounds: free, currency }) => (
      <>
        {count(free.count)}
        {free.wins > 0 && <small>{money(free.wins, currency)} won</small>}
      </>
    ),
    "number",
  ],
  [
    "Open rounds",
    ({ openRounds: open, currency }) => (
      <>
        {count(open.count)}
        {open.count > 0 && <small>{money(open.bets, currency)} bet</small>}
      </>
    ),
    "number",
  ],
  ["Their unpaid wins", (d) => money(d.openRounds.unpaidWins ?? 0, d.currency), "number"],
];

const sportsBets: Column<Row>[] = [
  date,
  ["Stakes", (d) => money(d.sportsStakes, d.currency), "number"],
  ["Settled stakes", (d) => money(d.sportsSettledStakes, d.currency), "number"],
  ["Returns", (d) => money(d.sportsReturns, d.currency), "number"],
  ["Open stakes at the end", (d) => money(d.sportsOpenStakes, d.currency), "number"],
];

const sportsDebts: Column<Row>[] = [
  date,
  ["+ Raised", (d) => money(d.sportsDebtsRaised, d.currency), "number"],
  ["− Recovered", (d) => money(d.sportsDebtsRecovered, d.currency), "number"],
  ["− Collected", (d) => money(d.sportsDebtsCollected, d.currency), "number"],
  ["− Written off", (d) => money(d.sportsDebtsWrittenOff, d.currency), "number"],
  ["Owed at the end", (d) => <strong>{money(d.sportsDebts, d.currency)}</strong>, "number"],
];

/** Each card is left out while all its figures are zero, as they are for a merchant without the book. */
function Sports({ days }: { days: Row[] }) {
  const any = (prefix: string) =>
    days.some((day) => Object.entries(day).some(([line, amount]) => line.startsWith(prefix) && amount !== 0));
  return (
    <>
      {any("sports") && (
        <Card title="Sports bets">
          <Table rows={days} columns={sportsBets} />
          <small>
            Stakes are net of those given back, and are part of Bets. Returns are net of reversals, so a day's can be
            negative. Wins include them, plus debts raised, less debts recovered.
          </small>
        </Card>
      )}
      {any("sportsDebts") && (
        <Card title="Sports debts">
          <Table rows={days} columns={sportsDebts} />
        </Card>
      )}
    </>
  );
}

const callKinds = { bets: "Bets", wins: "Wins", refunds: "Refunds", rollbacks: "Rollbacks" };
const callNames = Object.keys(callKinds) as (keyof typeof callKinds)[];

function calls({ booked, inFlight, currency }: Row, name: keyof typeof callKinds) {
  const [done, waiting] = [booked[name], inFlight[name]];
  return (
    <>
      {money(done?.amount ?? 0, currency)}
      {done && <small>{counted(done.count, "call")}</small>}
      {waiting && <small>{money(waiting.amount, currency)} in flight</small>}
    </>
  );
}

const seamlessCalls: Column<Row>[] = [
  date,
  ...callNames.map((name): Column<Row> => [callKinds[name], (d) => calls(d, name), "number"]),
  ["Wins to send", (d) => money(d.openRounds.winsToSend ?? 0, d.currency), "number"],
];

const Seamless = ({ days }: { days: Row[] }) =>
  days.some((d) => d.openRounds.winsToSend || callNames.some((name) => d.booked[name] || d.inFlight[name])) ? (
    <Card title="Seamless calls that the merchant booked">
      <Table rows={days} columns={seamlessCalls} />
      <small>
        This money stays with the merchant, so above a bet is part of In, a win or a refund part of Out, and none is in
        Opening or Closing. A rollback cancels a bet that is not among Bets. Wins to send are what open rounds had won
        at the day's end.
      </small>
    </Card>
  ) : null;

export function Statement({ merchant }: { merchant: Merchant }) {
  const { from, to } = periodOr(daysAgo(6));
  const currencies = [merchant.currency, ...(merchant.otherCurrencies ?? []).map(({ code }) => code)];
  const currency = param("currency") || merchant.currency;
  const path = url`/merchants/${merchant.id}/statement`;
  const query = url`?from=${from}&to=${to}` + (currencies.length > 1 ? url`&currency=${currency}` : "");
  const load = useLoad<MerchantStatement>(path + query, onDemand);
  const downloads = (
    <>
      <a class="button" href={`/api${path}.csv${query}`} download>
        CSV for the merchant
      </a>
      <a class="button" href={`/api${path}.csv${query}&for=staff`} download>
        CSV with unpaid wins
      </a>
    </>
  );
  return (
    <>
      <Filters values={{ from, to, currency }} submit="Show">
        <PeriodFields />
        {currencies.length > 1 && (
          <SelectField
            label="Currency"
            name="currency"
            initial={currency}
            options={currencies.map((code) => [code, code])}
          />
        )}
      </Filters>
      <Loaded load={load}>
        {(statement) => {
          const rows = rowsOf(statement);
          return (
            <>
              <Card title="Players' balances" actions={downloads}>
                <Table rows={rows} columns={balance} empty="None of these days has begun." />
              </Card>
              <Seamless days={rows} />
              <Sports days={rows} />
              <Card title="Jackpots, rebates, and what was under way at each day's end">
                <Table rows={rows} columns={besides} empty="None of these days has begun." />
                <small>Unpaid wins are for staff only: they would tell a merchant how an open round ends.</small>
              </Card>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
