import type { BetDossier, BetLeg, Ticket } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { oddsText, words } from "../format";
import { money } from "../money";
import { RequestsCard } from "../requests/others";
import { RulingBadge } from "../sports/market";
import { EventLink, LogLink, MerchantLink, PlayerLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, ExternalLink, Facts, Notice, Page, Time } from "../ui/parts";
import { Table } from "../ui/table";
import { DebtActions } from "./debts";
import { PendingActions, waitsFor } from "./late";
import { BetStatus, States } from "./status";
import { Timeline } from "./timeline";

export const BetPage = ({ id }: { id: string }) => (
  <Loaded load={useLoad<BetDossier>(url`/bets/${id}`, 3)}>
    {(bet) => (
      <Page
        title={`Bet ${bet.betId}`}
        up={["Bets", "#/bets"]}
        about={
          <>
            <BetStatus bet={bet} /> {bet.test && <Badge tone="plain">Test</Badge>}{" "}
            <PlayerLink uid={bet.uid} name={bet.merchantUid} /> at <MerchantLink id={bet.merchantId} />
          </>
        }
        actions={
          <>
            <LogLink target={`bet:${bet.betId}`} />
            {bet.pending && <PendingActions bet={bet.pending} />}
            {bet.debt > 0 && <DebtActions bet={bet} />}
          </>
        }
      >
        {bet.pending && (
          <Notice tone={bet.pending.late ? "wait" : "plain"}>
            {bet.pending.late && "This bet is late. "}
            {waitsFor(bet.pending)}{" "}
            {bet.pending.workflowUrl && <ExternalLink href={bet.pending.workflowUrl}>Open in Temporal</ExternalLink>}
          </Notice>
        )}
        {bet.debt > 0 && (
          <Notice tone="wait">The player owes {money(bet.debt, bet.currency)} after a correction to this bet.</Notice>
        )}
        <RequestsCard title="Waiting for a second person" requests={bet.requests} />
        <Card>
          <States bet={bet} />
        </Card>
        <Legs bet={bet} />
        <div class="halves">
          <Terms bet={bet} />
          <Card title="Ticket">
            <Facts
              of={{
                "Ticket id": <code>{bet.ticketId}</code>,
                ...(bet.ticket ? ticketFacts(bet.ticket) : { "Sent to": "Nobody, since slotd decides this bet" }),
                "Next attempt": bet.pending?.nextTryAt && <Time at={bet.pending.nextTryAt} />,
              }}
            />
          </Card>
        </div>
        <Card title="What happened, in order">
          <Timeline bet={bet} />
        </Card>
      </Page>
    )}
  </Loaded>
);

const ticketFacts = (ticket: Ticket) => ({
  "Sent to": <code>{ticket.url}</code>,
  Attempts: ticket.attempts,
  "Last clear answer": words(ticket.answer) || "None",
  "Provider's id": ticket.reference && <code>{ticket.reference}</code>,
  "Last error": ticket.lastError && <code>{ticket.lastError}</code>,
});

const Terms = ({ bet }: { bet: BetDossier }) => (
  <Card title="Terms">
    <Facts
      of={{
        Placed: <Time at={bet.placedAt} />,
        Stake: <strong>{money(bet.stake, bet.currency)}</strong>,
        "Possible return": money(bet.possibleReturn, bet.currency),
        "Largest return": money(bet.maxReturn, bet.currency),
        Returned: bet.settlement === "applied" && <strong>{money(bet.returned, bet.currency)}</strong>,
        "To be paid": bet.settlement !== "applied" && bet.result && money(bet.returned, bet.currency),
        Debt: bet.debt > 0 && money(bet.debt, bet.currency),
        "Written off": bet.writtenOff > 0 && money(bet.writtenOff, bet.currency),
        "Change in odds": { none: "None accepted", higher: "Higher odds accepted", any: "Any accepted" }[
          bet.oddsChange
        ],
        Rules: `Version ${bet.rulesVersion}`,
        "Player's reqId": <code>{bet.reqId}</code>,
      }}
    />
  </Card>
);

export function Legs({ bet }: { bet: BetDossier }) {
  const market = (leg: BetLeg) => bet.sources[bet.legs.indexOf(leg)]?.marketId;
  return (
    <Card
      title={`${money(bet.stake, bet.currency)} on ${bet.legs.length === 1 ? "a single" : `an accumulator of ${bet.legs.length}`}, to return ${money(bet.possibleReturn, bet.currency)}`}
    >
      <Table
        rows={bet.legs}
        columns={[
          [
            "Outcome",
            ({ names }) => (
              <>
                <strong>{names.outcome}</strong>
                <small>{names.market}</small>
              </>
            ),
            "prose",
          ],
          ["Event", (leg) => <EventLink id={leg.eventId} market={market(leg)} name={leg.names.event} />, "prose"],
          [
            "Odds",
            ({ odds, askedOdds }) => (
              <>
                {oddsText(odds)}
                {askedOdds !== odds && <small>{oddsText(askedOdds)} on the slip</small>}
              </>
            ),
            "number",
          ],
          ["Result now", (leg) => <RulingBadge ruling={leg} />, "prose"],
        ]}
      />
    </Card>
  );
}
