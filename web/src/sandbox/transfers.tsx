import type { Transfer, Workflow } from "./api";
import { bookingOf, books, isStuck, isUnfinished, money, seamless } from "./books";

const states: Record<Transfer["status"], string> = {
  new: "Queued",
  sent: "Sending",
  rejected: "Rejected, still owed",
  done: "Done",
  failed: "Failed",
  rolled_back: "Rolled back",
};

export const clock = new Intl.DateTimeFormat("en", { timeStyle: "medium", hourCycle: "h23" });

export function Transfers() {
  const now = books.value;
  return (
    <section class="card" aria-labelledby="transfers-title">
      <h2>
        <span id="transfers-title">Transfers</span> <span class="aside">and their workflows</span>
      </h2>
      {now?.transfers.length ? (
        <ol class="transfers">
          {now.transfers.map((transfer) => (
            <Row key={transfer.id} transfer={transfer} booked={bookingOf(now.account, transfer)?.amount} />
          ))}
        </ol>
      ) : (
        <p class="empty">
          {!now
            ? "Loading…"
            : seamless.value
              ? "None yet. A seamless wallet gets one only for a prize, a gift or a rebate."
              : "None yet. Entering a game makes the first, and leaving it the second."}
        </p>
      )}
    </section>
  );
}

export const stateText = (transfer: Transfer) =>
  isStuck(transfer) && transfer.status === "sent" ? "Stuck" : states[transfer.status];

function Row({ transfer, booked }: { transfer: Transfer; booked: number | undefined }) {
  const { kind, status, attempts, lastError, createdAt } = transfer;
  const stuck = isStuck(transfer);
  return (
    <li class={stuck ? "transfer stuck" : "transfer"} data-testid="transfer" data-state={status} data-kind={kind}>
      <p class="headline">
        <span>{kind === "deposit" ? "Merchant → game" : "Game → merchant"}</span>
        <span class="badge">{stateText(transfer)}</span>
        <span class="amount">{amountText(transfer, booked)}</span>
      </p>
      <p class="facts">
        <time dateTime={createdAt}>{clock.format(new Date(createdAt))}</time>
        <span>{attempts === 1 ? "1 attempt" : `${attempts} attempts`}</span>
        {transfer.workflows.map((workflow) => (
          <WorkflowLink key={workflow.id} workflow={workflow} />
        ))}
      </p>
      {lastError && (
        <p class="facts">
          <span>
            Last error: <code>{lastError}</code>
          </span>
        </p>
      )}
      {isUnfinished(transfer) && <NextTry transfer={transfer} booked={booked !== undefined} />}
    </li>
  );
}

/** The platform learns a deposit's amount only from the merchant's answer. */
function amountText(transfer: Transfer, booked: number | undefined): string {
  if (transfer.kind === "deposit" && isUnfinished(transfer)) {
    return booked === undefined ? "Whole balance" : money.value(booked);
  }
  return money.value(transfer.amount);
}

export function NextTry({ transfer, booked }: { transfer: Transfer; booked: boolean }) {
  const seconds = transfer.nextTryInSeconds ?? 0;
  const holdsPlayerUp = !seamless.value && (transfer.kind === "deposit" || transfer.kind === "cashout");
  return (
    <p class="outlook">
      <strong>{seconds > 0 ? `Next try in ${Math.ceil(seconds)} s.` : "Trying now…"}</strong>
      {booked && isStuck(transfer) && " The merchant has booked it, but slotd cannot know that yet."}
      {seconds > 10 && holdsPlayerUp && " Entering a game has it tried at once."}
    </p>
  );
}

export function WorkflowLink({ workflow: { type, id, url } }: { workflow: Workflow }) {
  return url ? (
    <a href={url} target="_blank" rel="noreferrer" title={`${id} in the Temporal UI`}>
      {type} ↗
    </a>
  ) : (
    <code>{id}</code>
  );
}
