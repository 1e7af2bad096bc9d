import type { Board, BoardResult } from "../../generated/admin";
import { hasRole } from "../api/client";
import { count, words } from "../format";
import { Entrant } from "../promotions/entrant";
import { RoundLink } from "../ui/links";
import { Badge, Card, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Annotate, Withdraw } from "./actions";

type Place = Board["top"][number];

export function BoardCard({ board: { board, top }, frozen }: { board: Board; frozen: boolean }) {
  const overall = board === "overall";
  const columns: Column<Place>[] = [
    ["Place", (p) => <strong>{p.place}</strong>],
    ["Player", (p) => <Entrant who={p} />, "prose"],
    ["Rounds", (p) => count(p.cost), "number"],
    ["Finished", (p) => <Time at={p.finishedAt} />],
    [
      "Won in",
      (p) =>
        p.results.map((result) => (
          <div key={result.attemptId} class="result">
            <Result of={result} named={overall} />
            {/* A result on the overall board need not be in its own tier's top ten, so it has buttons here too. */}
            {hasRole("operator") && (
              <div class="buttons">
                <Annotate result={result} who={p} />
                {!frozen && <Withdraw result={result} who={p} />}
              </div>
            )}
          </div>
        )),
      "prose",
    ],
  ];
  const task = overall ? "all three tiers" : "this tier";
  return (
    <Card title={words(board)}>
      <div class="board">
        <Table
          rows={top}
          rowKey={(p) => p.uid}
          columns={columns}
          empty={frozen ? `Nobody completed ${task}.` : `Nobody has completed ${task} yet.`}
        />
      </div>
    </Card>
  );
}

const Result = ({ of: result, named }: { of: BoardResult; named: boolean }) => (
  <div>
    <p>
      {named && `${words(result.tier)}, in ${count(result.cost)}: `}
      <RoundLink id={result.roundId} /> {!result.replay && <Badge tone="plain">No replay</Badge>}
    </p>
    {result.notes.map((note) => (
      <small key={note.text}>
        Note: <bdi>{note.text}</bdi>
      </small>
    ))}
  </div>
);
