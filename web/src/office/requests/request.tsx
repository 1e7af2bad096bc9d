import type { ComponentChildren } from "preact";
import type { StaffRequest } from "../../generated/admin";
import { hasRole, me, post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { CheckField } from "../form/fields";
import { words } from "../format";
import { MoveWarning, waitingCalls } from "../merchants/addresses";
import { money, signedMoney } from "../money";
import { freeRoundFacts } from "../players/freerounds";
import { verdictText } from "../sports/results";
import { PrizesCard } from "../tournaments/prizes";
import { terms } from "../tournaments/terms";
import { BetLink, GameLink, MerchantLink, TestBadge, TournamentLink, TransferLink, useMerchant } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Facts, Notice, Page, Time } from "../ui/parts";
import { AskedRules } from "./boards";
import { AskAgain, AskedPlan, draftFacts } from "./campaign";
import { Simulation } from "./findings";
import { NewGameNotice } from "./newgame";
import { OthersNotice, RequestsCard } from "./others";
import { WouldWin } from "./settle";
import { AskedBet, AskedMarket, HoldNotice, resultFacts } from "./sports";
import { Concerned, currencyIn, describeDuplicate, duplicateOf, RequestStatus, summary, whyItWaits } from "./summary";

export function RequestPage({ id }: { id: string }) {
  return (
    <Loaded load={useLoad<StaffRequest>(url`/requests/${id}`, 3)}>
      {(request) => (
        <Page
          title={summary(request)}
          up={["Requests", "#/requests"]}
          about={
            <>
              <RequestStatus request={request} />
              <TestBadge merchant={request.concerns.merchantId ?? 0} /> Request {request.id}
            </>
          }
          actions={
            request.status === "waiting" ? (
              <Decide request={request} />
            ) : (
              request.kind === "campaign" &&
              request.status !== "done" && <AskAgain id={request.id} draft={request.details} />
            )
          }
        >
          {request.status === "waiting" && <Cautions request={request} />}
          {request.kind === "market_result" && request.status !== "done" && <HoldNotice asked={request.details} />}
          {request.status === "closed" && <Notice tone="plain">This closed by itself: {request.decided.reason}</Notice>}
          <Card>
            <Facts
              of={{
                ...details(request),
                Asked: (
                  <>
                    by {request.asked.by}, <Time at={request.at} />
                  </>
                ),
                Why: request.asked.reason,
                [request.status === "rejected" ? "Rejected" : "Approved"]:
                  request.decided.by && `by ${request.decided.by}: ${request.decided.reason}`,
              }}
            />
          </Card>
          <RequestsCard title="Others that wait, or were done in the last 24 hours" requests={request.others} />
          {request.kind === "market_result" && <AskedMarket key={request.status} asked={request.details} />}
          {(request.kind === "bet_decision" || request.kind === "debt") && <AskedBet id={request.details.betId} />}
          {request.kind === "math" && <Simulation request={request} />}
          {request.kind === "tournament" && (
            <PrizesCard bands={request.details.prizes} currency={request.details.currency} />
          )}
          {request.kind === "early_end" && request.status === "waiting" && (
            <WouldWin tournament={request.details.tournamentId} />
          )}
          {request.kind === "boards" && <AskedRules asked={request.details} waiting={request.status === "waiting"} />}
          {request.kind === "campaign" && <AskedPlan draft={request.details} waiting={request.status === "waiting"} />}
        </Page>
      )}
    </Loaded>
  );
}

const isSignalled = ({ kind, details, key }: StaffRequest) =>
  kind === "resolution" ? details.signalled : kind === "bet_decision" && key.startsWith("signal:");

function Cautions({ request }: { request: StaffRequest }) {
  const duplicate = duplicateOf(request);
  const rule = whyItWaits(request.kind, request.concerns.currency);
  return (
    <>
      {obstacle(request) && <Notice tone="plain">{obstacle(request)}</Notice>}
      {rule && <Notice tone="wait">{rule}</Notice>}
      {duplicate && <Notice tone="wait">{describeDuplicate(duplicate)}</Notice>}
      {request.kind === "move" && <MoveWarning />}
      {request.kind === "math" && <NewGameNotice id={request.details.gameId} />}
      {isSignalled(request) && (
        <Notice tone="wait">
          This came as a signal in Temporal, where nothing checks the sender's name. Ask {request.asked.by} whether it
          is theirs.
        </Notice>
      )}
    </>
  );
}

function CallsToMove({ merchantId, from }: { merchantId: number; from: string }) {
  const address = useMerchant(merchantId)?.earlierAddresses.find(({ walletUrl }) => walletUrl === from);
  return address ? waitingCalls(address) : "None";
}

function details(request: StaffRequest): Record<string, ComponentChildren> {
  const { kind, details, at } = request;
  const currency = currencyIn(request);
  switch (kind) {
    case "math":
      return {
        Game: <GameLink id={details.gameId} />,
        Paytable: (
          <>
            Version {details.paytableVersion}
            <small>
              SHA-256 <code>{details.paytableSha256}</code>
            </small>
          </>
        ),
        Strips: (
          <>
            Version {details.stripsVersion}
            <small>
              SHA-256 <code>{details.stripsSha256}</code>
            </small>
          </>
        ),
      };
    case "adjustment":
      return {
        Player: <Concerned request={request} />,
        Subject: words(details.subject),
        Amount: signedMoney(details.amount, currency),
      };
    case "free_rounds":
      return { Player: <Concerned request={request} />, ...freeRoundFacts(details) };
    case "tournament":
      return terms(details);
    case "early_end":
      return {
        Tournament: <TournamentLink id={details.tournamentId} name={details.name} />,
        Merchant: <MerchantLink id={details.merchantId} />,
        "First prize": money(details.firstPrize, currency),
      };
    case "boards":
      return { Merchant: <MerchantLink id={details.merchantId} /> };
    case "campaign":
      return draftFacts(details, at);
    case "move":
      return {
        Merchant: <MerchantLink id={details.merchantId} />,
        From: <code>{details.from}</code>,
        To: <code>{details.to}</code>,
        Calls: request.status === "waiting" && <CallsToMove {...details} />,
      };
    case "market_result":
      return resultFacts(details);
    case "bet_decision":
      return {
        Player: <Concerned request={request} />,
        Bet: <BetLink id={details.betId} />,
        Decision: words(details.outcome),
      };
    case "debt":
      return {
        Player: <Concerned request={request} />,
        Bet: <BetLink id={details.betId} />,
        Amount: money(details.amount, currency),
      };
    case "resolution":
      return {
        Player: <Concerned request={request} />,
        Transfer: <TransferLink id={details.transferId} />,
        Outcome: words(details.outcome),
        Amount: details.amount !== null && money(details.amount, currency),
        "Merchant's id": details.merchant_tx_id,
      };
  }
}

/** Why the member cannot approve a request that waits, if they cannot. */
function obstacle({ kind, asked, findings }: StaffRequest): string {
  if (findings?.faults.length) {
    return "Math with faults cannot be approved. Upload mended files.";
  }
  if (asked.by.trim().toLowerCase() === me.value?.name.toLowerCase()) {
    return "You asked for this, so somebody else must approve it.";
  }
  if (kind !== "math") {
    return hasRole("operator") ? "" : "An operator or an admin must approve this.";
  }
  if (!hasRole("admin")) {
    return "An admin must approve new math.";
  }
  return findings ? "" : "It can be approved once the simulation has ended.";
}

const effects: Record<StaffRequest["kind"], string> = {
  math: "Every new round will use it.",
  adjustment: "It is booked at once.",
  resolution: "It is booked at once.",
  free_rounds: "The player can play them at once.",
  move: "They are sent there at once.",
  tournament: "Players will see it, and its terms cannot be changed.",
  early_end: "It closes at once, before the time that players were told, and its prizes are paid in full.",
  boards: "It applies to each day on which nobody has made an attempt yet.",
  campaign: "The next draw will use this plan.",
  market_result: "Its bets follow at once. What a wallet cannot give back becomes a debt.",
  bet_decision: "It is booked at once, and cannot be undone.",
  debt: "It is booked at once, and cannot be undone.",
};

function Decide({ request }: { request: StaffRequest }) {
  const decide = async (verb: string, body: object, outcome: string) => {
    await post(url`/requests/${request.id}/${verb}`, body);
    return outcome;
  };
  return (
    <>
      <Change
        label="Reject"
        needs="operator"
        danger
        title={`Reject request ${request.id}`}
        submit="Reject the request"
        send={({ reason }) => decide("reject", { reason }, "The request is rejected.")}
      >
        <p>{summary(request)}. Nothing will change.</p>
      </Change>
      <Change
        label="Approve"
        needs="operator"
        primary
        disabled={obstacle(request) !== ""}
        title={`Approve request ${request.id}`}
        submit="Approve and carry out"
        send={({ entries, reason }) =>
          decide(
            "approve",
            {
              reason,
              repeat: entries.has("repeat") && entries.checked("repeat"),
              delisted: entries.has("delisted") && entries.checked("delisted"),
            },
            "The request is approved, and carried out.",
          )
        }
      >
        <p>
          {summary(request)}. {effects[request.kind]}
        </p>
        {request.kind === "move" && <MoveWarning />}
        {request.kind === "market_result" && <Notice tone="plain">{verdictText(request.details)}.</Notice>}
        {request.kind === "math" && <NewGameNotice id={request.details.gameId} inForm />}
        <OthersNotice requests={request.others} />
        {duplicateOf(request)?.status === "done" && (
          <CheckField
            name="repeat"
            value="repeat"
            confirms
            initial={false}
            label="Approve it as a repeat"
            hint="The player is meant to get this amount a second time."
          />
        )}
      </Change>
    </>
  );
}
