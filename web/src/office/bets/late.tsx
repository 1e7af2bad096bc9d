import type { BetDossier, PendingBet, StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { SelectField } from "../form/fields";
import { age, counted } from "../format";
import { approvalLimit, money } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { SportsPage } from "../sports/page";
import { RequestLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, ExternalLink, Notice } from "../ui/parts";
import { Table } from "../ui/table";
import { betColumn, playerColumn } from "./columns";

const mostListed = 500;

export function waitsFor({ decider, cancelling, late }: PendingBet): string {
  if (decider === "local") {
    return late
      ? "Its live delay is over, and it is not decided. Is a worker running?"
      : "It is waiting out the live delay.";
  }
  return cancelling
    ? "Its deadline has passed, and no clear answer to the cancel has come."
    : "No decision on its ticket has come from the provider.";
}

export const LateBetsPage = () => (
  <SportsPage about="Bets that should have been decided, oldest first. Each is tried again by itself.">
    <Card>
      <Loaded load={useLoad<PendingBet[]>("/late_bets", 5)}>
        {(bets) => (
          <>
            {bets.length >= mostListed && <Notice tone="wait">These are only the oldest {mostListed}.</Notice>}
            <Table
              rows={bets}
              rowKey={(bet) => bet.betId}
              empty="No bet is late."
              columns={[
                betColumn,
                playerColumn,
                ["Stake", (bet) => money(bet.stake, bet.currency), "number"],
                [
                  "Age",
                  (bet) => (
                    <>
                      {age(bet.placedAt)}
                      {bet.decider === "provider" && <small>{counted(bet.attempts, "attempt")}</small>}
                    </>
                  ),
                  "number",
                ],
                ["Why", (bet) => <Why bet={bet} />, "prose"],
                ["Actions", (bet) => <PendingActions bet={bet} />, "actions"],
              ]}
            />
          </>
        )}
      </Loaded>
    </Card>
  </SportsPage>
);

const Why = ({ bet }: { bet: PendingBet }) => (
  <>
    {waitsFor(bet)}
    <small>{bet.lastError}</small>
    {bet.requests.map((r) => (
      <small key={r.id}>
        <RequestLink id={r.id} /> to resolve it waits for a second person.
      </small>
    ))}
    {bet.workflowUrl && (
      <small>
        <ExternalLink href={bet.workflowUrl}>Workflow</ExternalLink>
      </small>
    )}
  </>
);

export const PendingActions = ({ bet }: { bet: PendingBet }) => (
  <>
    <Retry bet={bet} />
    {bet.decider === "provider" && <Resolve bet={bet} />}
  </>
);

const Retry = ({ bet }: { bet: PendingBet }) => (
  <Change
    label="Retry"
    needs="operator"
    title={`Retry bet ${bet.betId} of ${bet.merchantUid}`}
    submit="Retry now"
    send={async ({ reason }) => {
      await post(url`/bets/${bet.betId}/retry`, { reason });
      return "The bet is being tried now.";
    }}
  >
    <p>
      {bet.decider === "provider"
        ? "The provider is asked at once. The ticket's id stays the same, so the bet cannot be placed twice."
        : "Its workflow is woken, and decides it if the live delay is over."}
    </p>
  </Change>
);

const Resolve = ({ bet }: { bet: PendingBet }) => (
  <Change
    label="Resolve"
    needs="operator"
    danger
    title={`Resolve bet ${bet.betId} of ${bet.merchantUid}`}
    submit="Book this decision"
    send={async ({ entries, reason, key }) => {
      const outcome = entries.text("outcome") || entries.refuse("outcome", "choose what the provider has confirmed");
      const request = await post<StaffRequest>(url`/bets/${bet.betId}/resolve`, { reason, key, outcome });
      return outcomeOf(request, `The bet is ${outcome}.`);
    }}
  >
    <ResolveCautions id={bet.betId} />
    <SelectField
      label="The provider's decision"
      name="outcome"
      options={[
        ["", "Choose…"],
        ["accepted", "Accepted: the bet stands"],
        ["rejected", `Rejected or cancelled: ${money(bet.stake, bet.currency)} goes back`],
      ]}
    />
  </Change>
);

/** Read again while the form is open, since a colleague may be resolving the same bet. */
function ResolveCautions({ id }: { id: number }) {
  return (
    <Loaded load={useLoad<BetDossier>(url`/bets/${id}`, 3)}>
      {(bet) => (
        <>
          <Notice tone="wait">
            Book only what the provider has confirmed for ticket <code>{bet.ticketId}</code>. It cannot be undone.{" "}
            {bet.possibleReturn > approvalLimit(bet.currency) &&
              `The bet could return more than ${money(approvalLimit(bet.currency), bet.currency)}, so a second person must approve.`}
          </Notice>
          <OthersNotice requests={bet.requests} />
        </>
      )}
    </Loaded>
  );
}
