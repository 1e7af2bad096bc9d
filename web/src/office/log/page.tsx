import type { BoardResult, Delivery, LogLine } from "../../generated/admin";
import { url } from "../api/client";
import { words } from "../format";
import { param } from "../route";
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
  TransferLink,
} from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Page, Time } from "../ui/parts";
import { Search } from "../ui/search";
import { Table } from "../ui/table";
import { type Difference, differences } from "./diff";

export function LogPage() {
  const target = param("target");
  return (
    <Page
      title="Audit log"
      about="Every change made by hand: who, why, before and after."
      up={target ? ["The whole log", "#/log"] : undefined}
    >
      <Search
        name="target"
        label="A target: game:fortune_ox, player:7, merchant:1, campaign:3, event:5, bet:9, sports, or a transfer's id"
        submit="Filter"
      />
      <Card>
        <Pages<LogLine> path={url`/log?target=${target}`}>
          {(lines) => (
            <Table
              rows={lines}
              empty={target ? `The log has nothing about “${target}”.` : "Nobody has changed anything yet."}
              columns={[
                [
                  "When and who",
                  (line) => (
                    <>
                      <Time at={line.at} />
                      <small>{line.by}</small>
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

export function Target({ name }: { name: string }) {
  const [kind, id] = name.split(":");
  if (name === "sports") {
    return <a href="#/sports">The book</a>;
  }
  if (id === undefined) {
    return name === "deployment" ? "The whole platform" : <TransferLink id={name} />;
  }
  switch (kind) {
    case "game":
      return <GameLink id={id} />;
    case "merchant":
      return <MerchantLink id={Number(id)} />;
    case "player":
      return <PlayerLink uid={Number(id)} />;
    case "tournament":
      return <a href={url`#/tournaments/${id}`}>Tournament {id}</a>;
    case "campaign":
      return <CampaignLink id={Number(id)} />;
    case "boards":
      return <BoardsLink merchant={Number(id)} />;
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

/** The actions whose names do not read well as words. */
const actions: Partial<Record<string, string>> = {
  "tournament.settle_asked": "Tournament asked to settle",
  "boards.configured": "Board rules set",
  "boards.result_rejected": "Result failed its check",
  "boards.result_withdrawn": "Result withdrawn",
  "boards.result_annotated": "Result annotated",
  "campaign.status_set": "Campaign status changed",
  "campaign.award_retried": "Award retried",
  "campaign.award_resolved": "Award resolved as delivered",
  "merchant.sports_changed": "Sports terms changed",
  "sports.file_read": "Feed message loaded from a file",
  "sports.event_saved": "Event added or moved",
  "sports.market_opened": "Market opened",
  "sports.market_traded": "Market held, freed or priced",
  "sports.limit_set": "Market's limit set",
  "sports.market_resulted": "Market resulted, cancelled or rolled back",
  "bet.debt_cleared": "Debt collected or written off",
};

export const actionName = (action: string) => actions[action] ?? words(action);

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
  const all = differences(line.before, line.after);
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
