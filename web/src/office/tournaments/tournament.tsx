import type { Standings } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { count, counted, multiple } from "../format";
import { money } from "../money";
import { Entrant } from "../promotions/entrant";
import { RequestsCard } from "../requests/others";
import { Settle } from "../requests/settle";
import { LogLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, ExternalLink, Facts, Notice, Page } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Cancel } from "./actions";
import { PrizesCard } from "./prizes";
import { isOver, TournamentStatus } from "./status";
import { terms } from "./terms";

export function TournamentPage({ id }: { id: string }) {
  return (
    <Loaded load={useLoad<Standings>(url`/tournaments/${id}`, 3)}>
      {(t) => (
        <Page
          title={t.name}
          up={["Tournaments", "#/tournaments"]}
          about={
            <>
              <TournamentStatus status={t.status} /> Tournament {t.tournamentId}, with {counted(t.entrants, "entrant")}
            </>
          }
          actions={
            <>
              <LogLink target={`tournament:${t.tournamentId}`} />
              {!isOver(t) && <Cancel tournament={t} />}
              {t.status === "running" && <Settle tournament={t} />}
            </>
          }
        >
          {t.status === "closing" && (
            <Notice tone="wait">It has closed. Its last rounds are being counted, and then its prizes are paid.</Notice>
          )}
          <RequestsCard title="Waiting for a second person" requests={t.earlyEnd && [t.earlyEnd]} />
          <div class="halves">
            <Card title="Terms">
              <Facts
                of={{
                  ...terms(t),
                  Workflow: t.workflowUrl && <ExternalLink href={t.workflowUrl}>Open in Temporal</ExternalLink>,
                }}
              />
            </Card>
            <PrizesCard bands={t.prizes} currency={t.currency} />
          </div>
          <Ranking of={t} />
        </Page>
      )}
    </Loaded>
  );
}

const headings: Record<Standings["status"], [title: string, empty: string]> = {
  scheduled: ["Ranking", "It has not started."],
  running: ["Live ranking", "Nobody has scored yet."],
  closing: ["Live ranking", "Nobody has scored yet."],
  settled: ["Final ranking", "Nobody scored."],
  cancelled: ["Ranking when it was cancelled", "Nobody scored."],
};

function Ranking({ of: t }: { of: Standings }) {
  const [title, empty] = headings[t.status];
  const columns: Column<Standings["top"][number]>[] = [
    ["Place", (p) => <strong>{p.place}</strong>],
    ["Player", (p) => <Entrant who={p} />, "prose"],
    ["Score", (p) => (t.scoring === "events" ? count(p.score) : multiple(p.score)), "number"],
  ];
  if (t.status !== "cancelled") {
    columns.push([
      t.status === "settled" ? "Prize" : "Would win",
      (p) => p.prize > 0 && money(p.prize, t.currency),
      "number",
    ]);
  }
  if (t.status === "settled") {
    columns.push([
      "Payment",
      (p) => p.prize > 0 && <Badge tone={p.paid ? "good" : "wait"}>{p.paid ? "Paid" : "Not paid yet"}</Badge>,
    ]);
  }
  return (
    <Card title={title}>
      <Table rows={t.top} rowKey={(p) => p.uid} columns={columns} empty={empty} />
    </Card>
  );
}
