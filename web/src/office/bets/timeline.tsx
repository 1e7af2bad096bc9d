import type { Author, BetCommand, BetDossier, BetRecord, FeedMessage, Ticket } from "../../generated/admin";
import { oddsText } from "../format";
import { money, signedMoney } from "../money";
import { senderOf } from "../sports/messages";
import { claimText, rulingText } from "../sports/results";
import { MessageLink, RequestLink } from "../ui/links";
import { Time } from "../ui/parts";
import { inOrder, type TicketStep } from "./order";
import { rejection, results } from "./status";

export const Timeline = ({ bet }: { bet: BetDossier }) => (
  <ol class="timeline">
    {inOrder(bet).map((step) => {
      if ("record" in step) {
        return <Operation key={`operation${step.record.number}`} bet={bet} record={step.record} />;
      }
      return (
        <li key={"message" in step ? step.message.messageId : step.ticket}>
          <Time at={step.at} />
          <div>
            {"message" in step ? (
              <Message bet={bet} message={step.message} />
            ) : (
              bet.ticket && ticketText(bet.ticket, step.ticket)
            )}
          </div>
        </li>
      );
    })}
  </ol>
);

function ticketText({ answer, cancelSentAt, answeredAt }: Ticket, step: TicketStep): string {
  const afterCancel = cancelSentAt && answeredAt && Date.parse(answeredAt) >= Date.parse(cancelSentAt);
  return {
    sent: "The ticket was first sent to the provider.",
    cancelSent: "The deadline had passed, so a cancel was sent to the provider.",
    answered: {
      "": "",
      pending: "The provider last answered that it had not decided.",
      accepted: `The provider ${afterCancel ? "refused the cancel, since it had " : ""}accepted the ticket.`,
      rejected: "The provider rejected the ticket.",
      cancelled: "The provider cancelled the ticket.",
    }[answer],
  }[step];
}

function Message({ bet, message }: { bet: BetDossier; message: FeedMessage }) {
  const said = bet.legs.flatMap(({ names, odds }, i) => {
    const source = bet.sources[i];
    const claim = source?.claims.find((c) => c.messageId === message.messageId);
    const leg = bet.legs.length > 1 ? `${names.event}. ` : "";
    if (source && claim) {
      return `${leg}${claimText(claim, new Map([[source.feed.outcome, names.outcome]]))}.`;
    }
    return source?.pricedBy === message.messageId ? `${leg}${names.outcome} was priced at ${oddsText(odds)}.` : [];
  });
  const command = bet.commands.find((c) => c.messageId === message.messageId);
  return (
    <>
      {said.join(" ")}
      {command && <Who asked={command.asked} command={command} />}
      <small>
        {!command && `From ${senderOf(message)} · `}
        <MessageLink id={message.messageId} />
      </small>
    </>
  );
}

const Who = ({ asked, command }: { asked: Partial<Author>; command?: BetCommand }) => (
  <small>
    By {asked.by === "provider" && !command ? "the provider" : asked.by}
    {asked.reason && `: “${asked.reason}”`}
    {command?.approved.by && ` · Approved by ${command.approved.by}: “${command.approved.reason}”`}
    {command && (
      <>
        {" · "}
        <RequestLink id={command.requestId} />
      </>
    )}
  </small>
);

function operationText(bet: BetDossier, { kind, amount, wallet, debt, result }: BetRecord): string {
  const sum = money(amount, bet.currency);
  const as = result && results[result].toLowerCase();
  const taken =
    debt > 0
      ? `the wallet gave ${money(Math.abs(wallet), bet.currency)}, and ${money(debt, bet.currency)} became a debt`
      : `${sum} was taken back`;
  return {
    reserve: `The bet was placed, and its stake of ${sum} was reserved.`,
    capture: "The bet was accepted, and its stake was captured.",
    reject: `The bet was rejected, because ${rejection(bet.rejectedFor)}.`,
    release: `The stake of ${sum} went back to the player.`,
    settle: `The bet was settled as ${as}, and ${amount > 0 ? sum : "nothing"} was ${result === "void" ? "refunded" : "paid"}.`,
    reverse: `The settlement as ${as} was reversed${amount > 0 ? `: ${taken}` : ""}.`,
    recover: `${sum} of the debt was taken from the wallet.`,
    collect: `${sum} of the debt was recorded as collected by the merchant.`,
    write_off: `${sum} of the debt was written off.`,
    reinstate: `${sum} that had been written off was owed again, since the bet was paying again.`,
  }[kind];
}

/** Not an anchor, since the address's fragment is the route. */
const OperationLink = ({ number }: { number: number }) => (
  <button type="button" class="link" onClick={() => document.getElementById(`operation-${number}`)?.focus()}>
    operation {number}
  </button>
);

function Operation({ bet, record }: { bet: BetDossier; record: BetRecord }) {
  const { number, basis, wallet, debt, reverses } = record;
  const reversal = bet.records.find((other) => other.reverses === number);
  const rulings = basis.legs?.map((ruling, i) => `${bet.legs[i]?.names.outcome}: ${rulingText(ruling)}`);
  return (
    <li id={`operation-${number}`} class="operation" tabIndex={-1}>
      <Time at={record.at} />
      <div>
        <strong>{operationText(bet, record)}</strong>
        {basis.by && <Who asked={basis} command={bet.commands.find((c) => c.operation === number)} />}
        <small>
          Operation {number}
          {reverses && (
            <>
              , which reverses <OperationLink number={reverses} />
            </>
          )}
          {reversal && (
            <>
              , reversed by <OperationLink number={reversal.number} />
            </>
          )}
          {rulings && ` · Going by ${rulings.join("; ")}`}
        </small>
      </div>
      <div class="moved">
        {wallet !== 0 && <p class={wallet > 0 ? "gain" : undefined}>Wallet {signedMoney(wallet, bet.currency)}</p>}
        {debt !== 0 && <p class={debt > 0 ? "loss" : undefined}>Debt {signedMoney(debt, bet.currency)}</p>}
      </div>
    </li>
  );
}
