import type { BetDossier, EventBook, MarketResult, OutcomeStakes } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { Legs } from "../bets/bet";
import { States } from "../bets/status";
import { count } from "../format";
import { money } from "../money";
import { ClaimList } from "../sports/claims";
import { Liabilities, useStakes } from "../sports/liability";
import { MarketState, RulingBadge } from "../sports/market";
import { holdsMarket, verdictText } from "../sports/results";
import type { InEvent } from "../sports/trade";
import { EventLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Facts, Notice, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";

export const resultFacts = (asked: MarketResult) => ({
  Event: <EventLink id={asked.eventId} name={asked.names.event} />,
  Market: <EventLink id={asked.eventId} market={asked.marketId} name={asked.names.market} />,
  [asked.kind === "bet_settlement" ? "Results" : "Effect"]: <strong>{verdictText(asked)}</strong>,
});

export const HoldNotice = ({ asked }: { asked: MarketResult }) =>
  holdsMarket(asked) ? (
    <Notice tone="plain">
      Asking for this held the market. It stays held until somebody frees it, even if this request is rejected.
    </Notice>
  ) : null;

/** The market that a request concerns, with the money that rests on each outcome. */
export const AskedMarket = ({ asked }: { asked: MarketResult }) => (
  <Card title="The market now">
    <Loaded load={useLoad<EventBook>(url`/events/${asked.eventId}`, 3)}>
      {(event) =>
        event.markets
          .filter((market) => market.marketId === asked.marketId)
          .map((market) => <Outcomes key={market.marketId} event={event} market={market} asked={asked} />)
      }
    </Loaded>
  </Card>
);

function Outcomes({ event, market, asked }: InEvent & { asked: MarketResult }) {
  const { load, readAt } = useStakes(market.marketId);
  type Row = InEvent["market"]["outcomes"][number];
  const askedFor: Column<Row> = [
    "Asked for",
    ({ outcomeId }) => {
      const given = asked.results?.find((result) => result.outcomeId === outcomeId);
      return given ? (
        <RulingBadge ruling={{ standing: "decided", result: { void: "0", deadHeat: "1", ...given } }} />
      ) : (
        "Left as it is"
      );
    },
  ];
  return (
    <>
      <Facts
        of={{
          State: <MarketState market={market} />,
          [event.phase === "upcoming" ? "Not started, due" : "Started"]: event.startsAt && <Time at={event.startsAt} />,
          Score: event.score,
        }}
      />
      <Loaded load={load}>
        {(stakes) => {
          // A line for each currency, in the same order in every column.
          const lines = (text: (s: OutcomeStakes) => string) => (o: Row) => {
            const own = stakes.filter(({ outcomeId }) => outcomeId === o.outcomeId);
            return own.length > 0 ? own.map((s) => <div key={`${s.test} ${s.currency}`}>{text(s)}</div>) : "–";
          };
          return (
            <>
              <Table
                rows={market.outcomes}
                columns={[
                  ["Outcome", (o) => <strong>{o.name}</strong>, "prose"],
                  ...(asked.results ? [askedFor] : []),
                  ["Result now", (o) => <RulingBadge ruling={o.ruling} />],
                  ["Liability", (o) => <Liabilities of={o} />, "number"],
                  ["Bets", lines((s) => count(s.bets) + (s.test ? " test" : "")), "number"],
                  ["Staked", lines((s) => money(s.stakes, s.currency)), "number"],
                  ["Could return", lines((s) => money(s.possibleReturn, s.currency)), "number"],
                  ["Returned", lines((s) => money(s.returned, s.currency)), "number"],
                ]}
              />
              <small>The bets were added up at {readAt}, settled ones too. An accumulator counts whole.</small>
            </>
          );
        }}
      </Loaded>
      {market.claims.length > 0 && <ClaimList event={event} market={market} />}
    </>
  );
}

export const AskedBet = ({ id }: { id: number }) => (
  <Loaded load={useLoad<BetDossier>(url`/bets/${id}`, 3)}>
    {(bet) => (
      <>
        <Card title="The bet now">
          <States bet={bet} />
          <Facts
            of={{
              Debt: bet.debt > 0 && <strong>{money(bet.debt, bet.currency)}</strong>,
              "Written off": bet.writtenOff > 0 && money(bet.writtenOff, bet.currency),
              "Ticket id": <code>{bet.ticketId}</code>,
              "Last error": bet.ticket?.lastError && <code>{bet.ticket.lastError}</code>,
            }}
          />
        </Card>
        <Legs bet={bet} />
      </>
    )}
  </Loaded>
);
