import type { Day, MerchantStatement, TransferTotals } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { Field } from "../form/fields";
import { count, counted, daysAgo, money, signedMoney } from "../format";
import { param } from "../route";
import { Filters } from "../ui/filters";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";

const date: Column<Day> = [
  "Day",
  (d) => (
    <>
      <strong>{d.date}</strong>
      {!d.final && <small>not final</small>}
    </>
  ),
];

const prizes = (d: Day) => (
  <>
    {money(d.prizes)}
    {d.tournamentPrizes > 0 && <small>{money(d.tournamentPrizes)} tournaments</small>}
    {d.boardRewards > 0 && <small>{money(d.boardRewards)} boards</small>}
    {d.drawAwards > 0 && <small>{money(d.drawAwards)} lucky draws</small>}
  </>
);

const balance: Column<Day>[] = [
  date,
  ["Opening", (d) => money(d.opening), "number"],
  ["+ In", (d) => money(d.in), "number"],
  ["− Out", (d) => money(d.out), "number"],
  ["− Bets", (d) => money(d.bets), "number"],
  ["+ Wins", (d) => money(d.wins), "number"],
  ["+ Prizes", prizes, "number"],
  ["± Adjustments", (d) => signedMoney(d.adjustments), "number"],
  ["= Closing", (d) => <strong>{money(d.closing)}</strong>, "number"],
];

function inFlight({ deposits, cashouts, rebates }: TransferTotals) {
  const transfers = deposits.count + cashouts.count + rebates.count;
  return (
    <>
      {money(cashouts.amount + rebates.amount)}
      {transfers > 0 && <small>{counted(transfers, "transfer")}</small>}
    </>
  );
}

const besides: Column<Day>[] = [
  date,
  ["Jackpot paid in", (d) => money(d.jackpotContributions), "number"],
  ["Jackpot won", (d) => money(d.jackpotWins), "number"],
  ["Rebates paid", (d) => money(d.booked.rebates.amount), "number"],
  ["In flight", (d) => inFlight(d.inFlight), "number"],
  [
    "Open rounds",
    ({ openRounds: open }) => (
      <>
        {count(open.count)}
        {open.count > 0 && <small>{money(open.bets)} bet</small>}
      </>
    ),
    "number",
  ],
  ["Their unpaid wins", (d) => money(d.openRounds.unpaidWins ?? 0), "number"],
];

const sportsBets: Column<Day>[] = [
  date,
  ["Stakes", (d) => money(d.sportsStakes), "number"],
  ["Settled stakes", (d) => money(d.sportsSettledStakes), "number"],
  ["Returns", (d) => money(d.sportsReturns), "number"],
  ["Open stakes at the end", (d) => money(d.sportsOpenStakes), "number"],
];

const sportsDebts: Column<Day>[] = [
  date,
  ["+ Raised", (d) => money(d.sportsDebtsRaised), "number"],
  ["− Recovered", (d) => money(d.sportsDebtsRecovered), "number"],
  ["− Collected", (d) => money(d.sportsDebtsCollected), "number"],
  ["− Written off", (d) => money(d.sportsDebtsWrittenOff), "number"],
  ["Owed at the end", (d) => <strong>{money(d.sportsDebts)}</strong>, "number"],
];

/** Each card is left out while all its figures are zero, as they are for a merchant without the book. */
function Sports({ days }: { days: Day[] }) {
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

export function Statement({ merchant }: { merchant: number }) {
  const [from, to] = [param("from") || daysAgo(6), param("to") || daysAgo(0)];
  const [path, period] = [url`/merchants/${merchant}/statement`, url`?from=${from}&to=${to}`];
  const load = useLoad<MerchantStatement>(path + period, onDemand);
  const downloads = (
    <>
      <a class="button" href={`/api${path}.csv${period}`} download>
        CSV for the merchant
      </a>
      <a class="button" href={`/api${path}.csv${period}&for=staff`} download>
        CSV with unpaid wins
      </a>
    </>
  );
  return (
    <>
      <Filters values={{ from, to }} submit="Show">
        <Field label="From" name="from">
          {(control) => <input {...control} type="date" required />}
        </Field>
        <Field label="To" name="to">
          {(control) => <input {...control} type="date" required />}
        </Field>
      </Filters>
      <Loaded load={load}>
        {({ days }) => (
          <>
            <Card title="Players' balances" actions={downloads}>
              <Table rows={days.toReversed()} columns={balance} empty="None of these days has begun." />
            </Card>
            <Sports days={days.toReversed()} />
            <Card title="Jackpots, rebates, and what was under way at each day's end">
              <Table rows={days.toReversed()} columns={besides} empty="None of these days has begun." />
              <small>Unpaid wins are for staff only: they would tell a merchant how an open round ends.</small>
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}
