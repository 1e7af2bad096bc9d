import type { StaffRequest } from "../../generated/admin";
import { rewardTotal } from "../boards/rules";
import { keepUntilDecided, wasSentBefore } from "../form/shelf";
import { moment, words } from "../format";
import { approvalLimit, currencies, firstCurrency, money, signedMoney } from "../money";
import { commands } from "../sports/results";
import { prizeTotal } from "../tournaments/prizes";
import { MerchantLink, PlayerLink } from "../ui/links";
import { Badge } from "../ui/parts";

/** That of a request's amounts. One that concerns no merchant has none of its own. */
export const currencyIn = ({ concerns }: StaffRequest) => concerns.currency ?? firstCurrency.value;

export function summary(request: StaffRequest): string {
  const currency = currencyIn(request);
  switch (request.kind) {
    case "math":
      return `New math for ${request.details.gameId}`;
    case "adjustment":
      return `${words(request.details.subject)} of ${signedMoney(request.details.amount, currency)} for ${request.concerns.merchantUid}`;
    case "free_rounds":
      return `Free rounds for ${request.concerns.merchantUid}: ${request.details.rounds} in ${request.details.gameIds.join(", ")}`;
    case "move":
      return "Move unfinished calls to the present wallet URL";
    case "tournament":
      return `Tournament “${request.details.name}”, with ${money(prizeTotal(request.details.prizes), currency)} in prizes`;
    case "early_end":
      return `Settle the tournament “${request.details.name}” now`;
    case "boards":
      return request.details.enabled
        ? `Daily boards that pay each player up to ${money(rewardTotal(request.details), currency)} a day`
        : "Disable daily boards";
    case "campaign":
      return request.details.campaignId
        ? `Version ${(request.details.version ?? 0) + 1} of the lucky draw “${request.details.plan.name}”`
        : `Lucky draw “${request.details.plan.name}”`;
    case "market_result":
      return `${commands[request.details.kind]} “${request.details.names.market}” in ${request.details.names.event}`;
    case "bet_decision":
      return `Resolve bet ${request.details.betId} of ${request.concerns.merchantUid} as ${request.details.outcome}`;
    case "debt": {
      const debt = `${money(request.details.amount, currency)} that ${request.concerns.merchantUid} owes on bet ${request.details.betId}`;
      return request.details.kind === "collect" ? `Record as collected ${debt}` : `Write off ${debt}`;
    }
    case "resolution":
      return request.details.outcome === "done"
        ? `Resolve a transfer of ${money(request.details.amount ?? 0, currency)} for ${request.concerns.merchantUid} as done`
        : `Resolve a deposit of ${request.concerns.merchantUid} as rejected`;
  }
}

export const Concerned = ({ request: { concerns } }: { request: StaffRequest }) => (
  <>
    {concerns.uid && (
      <>
        <PlayerLink uid={concerns.uid} name={concerns.merchantUid} /> at{" "}
      </>
    )}
    {concerns.merchantId && <MerchantLink id={concerns.merchantId} />}{" "}
    {concerns.frozen && <Badge tone="bad">Frozen</Badge>}
  </>
);

/** Another adjustment of the same amount for the same player, one that was paid before one that waits. */
export function duplicateOf(request: StaffRequest): StaffRequest | undefined {
  const duplicates = request.others?.filter(
    (other) =>
      request.kind === "adjustment" && other.kind === "adjustment" && other.details.amount === request.details.amount,
  );
  return duplicates?.find(({ status }) => status === "done") ?? duplicates?.[0];
}

export const describeDuplicate = ({ id, asked, status }: StaffRequest) =>
  `Request ${id}, by ${asked.by}, ${status === "done" ? "has already booked" : "asks for"} the same amount for this player.`;

/** The approval limit in a currency, or for what may be in any. */
export function limitText(currency = currencies.value.length === 1 ? firstCurrency.value : undefined): string {
  return currency ? money(approvalLimit(currency), currency) : "the approval limit in any one currency";
}

/** The rule by which a promotion, or a command to the book, needs a second person. */
export function whyItWaits(kind: StaffRequest["kind"], currency: string | undefined): string | undefined {
  const limit = limitText(currency);
  const rules: Partial<Record<StaffRequest["kind"], string>> = {
    tournament: `A tournament waits for a second person if its first prize, with those of the merchant's other recent tournaments, is above ${limit}.`,
    early_end: `Settling a tournament early waits for a second person if its first prize is above ${limit}. The request lapses after an hour.`,
    boards: `Board rules wait for a second person if their three rewards together are above ${limit}.`,
    campaign: `A campaign waits for a second person if it or another of the merchant's recent campaigns has goods, or if one player could get more than ${limit} in a day from them.`,
    market_result: `A result, a cancel or a rollback waits for a second person if the market's bets together could return more than ${limit}.`,
    bet_decision: `Resolving a bet waits for a second person if it could return more than ${limit}.`,
    debt: `A write-off always waits for a second person, and a collection does if the bet's debt is above ${limit}.`,
  };
  return rules[kind];
}

export function RequestStatus({ request: { status, kind, findings } }: { request: StaffRequest }) {
  if (findings?.faults.length) {
    return <Badge tone="bad">Failed its simulation</Badge>;
  }
  if (status !== "waiting") {
    return <Badge tone={status === "done" ? "good" : "plain"}>{words(status)}</Badge>;
  }
  return <Badge tone="wait">{kind === "math" && !findings ? "Simulating" : "Waiting"}</Badge>;
}

/** What to tell somebody whose change may have been left for a second person. What they typed is then kept. */
export function outcomeOf(request: StaffRequest, whenDone: string): string {
  const again = wasSentBefore(request) ? ` It was done once, as request ${request.id} of ${moment(request.at)}.` : "";
  keepUntilDecided(request);
  const duplicate = duplicateOf(request);
  return {
    done: whenDone + again,
    waiting: `Nothing has moved yet: request ${request.id} waits for a second person.${duplicate ? ` ${describeDuplicate(duplicate)}` : ""}`,
    closed: `Request ${request.id} is closed: ${request.decided.reason}.`,
    rejected: `Request ${request.id} of ${moment(request.at)} was rejected: “${request.decided.reason}”. Nothing new was asked.`,
  }[request.status];
}
