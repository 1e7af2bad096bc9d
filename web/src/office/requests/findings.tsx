import type { StaffRequest } from "../../generated/admin";
import { url } from "../api/client";
import { count, percent } from "../format";
import { Card, Empty, ExternalLink, Notice } from "../ui/parts";
import { Table } from "../ui/table";

export function Simulation({ request: { id, status, findings } }: { request: StaffRequest }) {
  if (!findings) {
    return (
      <Card title="Simulation">
        <Empty>
          {status === "waiting"
            ? "The server is simulating this math. The findings will appear here."
            : "It was not simulated."}
        </Empty>
      </Card>
    );
  }
  return (
    <Card
      title="Simulation"
      actions={
        findings.tables.length > 0 && (
          <ExternalLink button href={url`/api/requests/${id}/report`}>
            PAR sheet
          </ExternalLink>
        )
      }
    >
      {findings.faults.map((fault) => (
        <Notice key={fault} tone="bad">
          {fault}
        </Notice>
      ))}
      {findings.faults.length === 0 && <Notice tone="good">The simulation found no fault.</Notice>}
      <Table
        rows={findings.tables}
        empty="No table was measured."
        columns={[
          ["Table", (t) => <strong>{t.table}</strong>],
          ["Stated RTP", (t) => (t.stated ? percent(t.stated) : "–"), "number"],
          ["Exact", (t) => (t.exact ? percent(t.exact, 4) : "–"), "number"],
          ["Simulated", (t) => `${percent(t.rtp)} ± ${t.margin.toFixed(2)}`, "number"],
          ["Rounds", (t) => count(t.rounds), "number"],
          ["Hit rate", (t) => percent(t.hitRate), "number"],
          ["Volatility", (t) => t.volatility.toFixed(2), "number"],
          ["Largest win", (t) => `${count(t.largestWin)} × bet`, "number"],
        ]}
      />
      {findings.warnings.length > 0 && (
        <div class="notice wait">
          <strong>To weigh before approving</strong>
          <ul>
            {findings.warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </div>
      )}
    </Card>
  );
}
