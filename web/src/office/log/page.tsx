import type { BoardResult, Delivery, LogLine } from "../../generated/admin";
import { url } from "../api/client";
import {
  BetLink,
  BoardsLink,
  CampaignLink,
  EventLink,
  GameLink,
  MerchantLink,
  MessageLink,
  PlayerLink,
  RequestLink,
  TournamentLink,
  TransferLink,
  useMerchant,
} from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Page, Time } from "../ui/parts";
import { Table } from "../ui/table";
import { actionName } from "./actions";
import { type Difference, differences } from "./diff";
import { LogFilter, logFilter } from "./filter";

export function LogPage() {
  const query = new URLSearchParams(Object.entries(logFilter()).filter(([, value]) => value));
  const filtered = query.size > 0;
  return (
    <Page
      title="Audit log"
      about="Every change made by hand: who made and approved it, why, before and after."
      up={filtered ? ["The whole log", "#/log"] : undefined}
    >
      <LogFilter />
      <Card>
        <Pages<LogLine> path={`/log?${query}`}>
          {(lines) => (
            <Table
              rows={lines}
              rowKey={(line) => line.id}
              empty={filtered ? "No line matches this filter." : "Nobody has changed anything yet."}
              columns={[
                [
                  "When and who",
                  (line) => (
                    <>
                      <Time at={line.at} />
                      <Who line={line} />
                    </>
                  ),
                ],
                ["What", (line) => <What line={line} />],
                ["Why", (line) => line.reason, "prose"],
                ["Before and after", (line) => <Diff line={line} />, "prose"],
              ]}
            />
          )}
        </Pages>
      </Card>
    </Page>
  );
}

export const Who = ({ line }: { line: LogLine }) => (
  <>
    <p>{line.by}</p>
    {line.approvedBy && <small>approved by {line.approvedBy}</small>}
    {line.requestId && (
      <small>
        <RequestLink id={line.requestId} />
      </small>
    )}
  </>
);

export function Target({ name }: { name: string }) {
  const [kind, id, currency] = name.split(":");
  if (name === "sports") {
    return <a href="#/sports">The book</a>;
  }
  if (id === undefined) {
    return name === "deployment" || name === "seeds" ? "The whole platform" : <TransferLink id={name} />;
  }
  switch (kind) {
    case "game":
      return <GameLink id={id} />;
    case "merchant":
      return <MerchantLink id={Number(id)} />;
    case "currency":
      return <a href="#/currencies">{id}</a>;
    case "player":
      return <PlayerLink uid={Number(id)} />;
    case "tournament":
      return <TournamentLink id={Number(id)} />;
    case "campaign":
      return <CampaignLink id={Number(id)} />;
    case "boards":
      return <BoardsLink merchant={Number(id)} currency={currency} />;
    case "event":
      return <EventLink id={Number(id)} />;
    case "bet":
      return <BetLink id={Number(id)} />;
    case "message":
      return <MessageLink id={Number(id)} />;
    case "request":
      return <RequestLink id={Number(id)} />;
    default:
      return <a href={url`#/log?target=${name}`}>{id}</a>;
  }
}

function What({ line }: { line: LogLine }) {
  const merchant =
    line.action === "game.settings_changed" ? (line.after as { merchantId: number }).merchantId : undefined;
  // It is the same before and after, so the differences would not name it.
  const result = line.action.startsWith("boards.result_")
    ? (line.after as Pick<BoardResult, "attemptId" | "tier">)
    : undefined;
  const award = line.action.startsWith("campaign.award_") ? (line.after as Delivery) : undefined;
  const market = ["sports.market_traded", "sports.limit_set"].includes(line.action)
    ? (line.after as { market: string }).market
    : undefined;
  return (
    <>
      <strong>{actionName(line.action)}</strong>
      <small>
        <Target name={line.target} />
        {result && `, ${result.tier} attempt ${result.attemptId}`}
        {award && `, award ${award.awardId} of ${award.merchant_uid}`}
        {market && `, “${market}”`}
        {merchant === 0 && ", the defaults"}
        {!!merchant && (
          <>
            {" "}
            for <MerchantLink id={merchant} />
          </>
        )}
      </small>
    </>
  );
}

const foldedAbove = 5;

function Diff({ line }: { line: LogLine }) {
  // The target of boards names their currency, unless that is their merchant's first.
  const [kind, id, named] = line.target.split(":");
  const merchant = useMerchant(Number(id));
  const all = differences(line.before, line.after, kind === "boards" ? (named ?? merchant?.currency) : line.currency);
  const list = <Differences all={all} />;
  if (all.length === 0) {
    return <small>No value to show</small>;
  }
  return all.length > foldedAbove ? (
    <details>
      <summary>{all.length} fields</summary>
      {list}
    </details>
  ) : (
    list
  );
}

export const Differences = ({ all }: { all: Difference[] }) => (
  <ul class="diff">
    {all.map(({ field, before, after }) => (
      <li key={field}>
        <span>{field}</span> {before && <del>{before}</del>}
        {before && after && " → "}
        {after && <ins>{after}</ins>}
      </li>
    ))}
  </ul>
);
