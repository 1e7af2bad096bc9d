import { useContext } from "preact/hooks";
import type { LogPage, Merchant, Overview } from "../generated/admin";
import { url } from "./api/client";
import { type Load, useLoad } from "./api/load";
import { count, counted, duration, percent } from "./format";
import { LivePlay } from "./invoices/activity";
import { actionName } from "./log/actions";
import { Target, Who } from "./log/page";
import { hasCalls, waitingCalls } from "./merchants/addresses";
import { currencies, firstCurrency, money, totals } from "./money";
import { Backlogs } from "./transfers/backlog";
import { outgoing } from "./transfers/calls";
import { describeDispute, disputeName } from "./transfers/dispute";
import { Merchants } from "./ui/links";
import { Loaded } from "./ui/loaded";
import { Card, Figures, Notice, Page, Time, type Tone } from "./ui/parts";
import { Table } from "./ui/table";

const lateReportSeconds = 60;
const longAbsenceSeconds = 120;
const latestChanges = 6;
const disputesShown = 20;

interface Alert {
  tone: Tone;
  text: string;
  link?: [text: string, href: string];
}

const restoreStages = [
  ["books", "Their money is held until somebody runs “slotd restore apply”."],
  ["exclusions", "Their players stay out until they confirm those."],
] as const;

function alerts(o: Overview, merchants: Merchant[]): Alert[] {
  const found: Alert[] = [];
  const note = (tone: Tone, text: string, link?: Alert["link"]) => found.push({ tone, text, link });
  if (o.held) {
    note("bad", "All transfers are held, until somebody runs “slotd transfers release”.", [
      "See why",
      "#/log?target=deployment",
    ]);
  }
  for (const [awaits, consequence] of restoreStages) {
    const names = merchants.filter((m) => m.restoreAwaits === awaits).map((m) => m.name);
    if (names.length > 0) {
      note("bad", `A restore waits for the ${awaits} of ${names.join(", ")}. ${consequence}`, [
        "See why",
        "#/log?target=deployment",
      ]);
    }
  }
  for (const d of o.disputes.slice(0, disputesShown)) {
    note("bad", `${disputeName(d)} ${describeDispute(d)}`, ["Open the transfer", url`#/transfers/${d.transferId}`]);
  }
  if (o.openDisputes > disputesShown) {
    note("bad", `${counted(o.openDisputes - disputesShown, "newer dispute")} will show as these are settled.`);
  }
  for (const t of o.drifted) {
    const text = `${t.gameId} ${t.table} paid ${percent(t.rtp)}${currencies.value.length > 1 ? ` in ${t.currency}` : ""} this week, outside ${percent(t.stated)} ± ${t.band.toFixed(2)}.`;
    note("bad", text, ["Open the game", url`#/games/${t.gameId}/0?hours=168&currency=${t.currency}`]);
  }
  for (const m of merchants.filter(({ breaker }) => breaker !== "closed")) {
    note("bad", `The wallet of ${m.name} is failing, so its breaker has tripped.`, [
      "Open the merchant",
      url`#/merchants/${m.id}`,
    ]);
  }
  for (const address of o.earlierAddresses.filter(hasCalls)) {
    const name = merchants.find(({ id }) => id === address.merchantId)?.name ?? `merchant ${address.merchantId}`;
    note("wait", `An earlier wallet URL of ${name} has not finished ${waitingCalls(address)}.`, [
      "Open the merchant",
      url`#/merchants/${address.merchantId}`,
    ]);
  }
  if (o.producersDown > 0) {
    note("bad", `${counted(o.producersDown, "producer")} of the odds feed down, with markets that take no bets.`, [
      "Open the book",
      "#/sports",
    ]);
  }
  if (o.disputedMarkets > 0) {
    note("bad", `${counted(o.disputedMarkets, "market")} with results that disagree.`, ["Open the book", "#/sports"]);
  }
  if (o.lateBets > 0) {
    note("wait", `${counted(o.lateBets, "bet")} late.`, ["Open the queue", "#/late_bets"]);
  }
  if (o.betDebts > 0) {
    note("wait", `${counted(o.betDebts, "bet")} with a debt.`, ["Open the queue", "#/debts"]);
  }
  if (o.stuckTransfers > 0) {
    note("wait", `${counted(o.stuckTransfers, "transfer")} stuck.`, ["Open the queue", "#/transfers"]);
  }
  if (o.stuckAwards > 0) {
    note("wait", `${counted(o.stuckAwards, "lucky-draw award")} stuck.`, ["Open the queue", "#/awards"]);
  }
  if (o.waitingRequests > 0) {
    note("wait", `${counted(o.waitingRequests, "request")} waiting for a second person.`, ["Review", "#/requests"]);
  }
  if (o.longestMissingSeconds > longAbsenceSeconds) {
    note("wait", `A player left ${duration(o.longestMissingSeconds)} ago, and is not cashed out. Is a worker running?`);
  }
  if (o.reportsBehindSeconds > lateReportSeconds) {
    note("wait", `Reports are ${duration(o.reportsBehindSeconds)} behind. Is a worker running?`);
  }
  return found;
}

export function OverviewPage({ load }: { load: Load<Overview> }) {
  const merchants = useContext(Merchants).data ?? [];
  return (
    <Page title="Overview" about="What needs somebody's attention, and how play is going.">
      <Loaded load={load}>
        {(overview) => (
          <>
            <Alerts all={alerts(overview, merchants)} />
            <Card>
              <Figures
                of={{
                  "Stuck transfers": count(overview.stuckTransfers),
                  "Stuck awards": count(overview.stuckAwards),
                  "On its way to merchants": totals(outgoing(overview.backlogs)) || money(0, firstCurrency.value),
                  "Waiting requests": count(overview.waitingRequests),
                  "Tables out of band": count(overview.drifted.length),
                  "Reports behind by": duration(overview.reportsBehindSeconds),
                }}
              />
            </Card>
            <Card title="Sports">
              <Figures
                of={{
                  "Late bets": count(overview.lateBets),
                  "Bets with a debt": count(overview.betDebts),
                  "Producers down": count(overview.producersDown),
                  "Disputed markets": count(overview.disputedMarkets),
                }}
              />
            </Card>
            <Backlogs all={overview.backlogs} />
          </>
        )}
      </Loaded>
      <LivePlay />
      <LatestChanges />
    </Page>
  );
}

function Alerts({ all }: { all: Alert[] }) {
  return (
    <div class="concerns">
      {all.length === 0 && <Notice tone="good">Nothing needs attention.</Notice>}
      {all.map(({ tone, text, link }) => (
        <p key={text + link?.[1]} class={`notice ${tone}`}>
          <span>{text}</span> {link && <a href={link[1]}>{link[0]}</a>}
        </p>
      ))}
    </div>
  );
}

function LatestChanges() {
  return (
    <Card title="Latest changes" actions={<a href="#/log">The whole log</a>}>
      <Loaded load={useLoad<LogPage>("/log")}>
        {({ items }) => (
          <Table
            rows={items.slice(0, latestChanges)}
            rowKey={(line) => line.id}
            empty="Nobody has changed anything yet."
            columns={[
              ["When", (line) => <Time at={line.at} />],
              ["Who", (line) => <Who line={line} />],
              ["What", (line) => actionName(line.action)],
              ["Target", (line) => <Target name={line.target} />],
              ["Why", (line) => line.reason, "prose"],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
