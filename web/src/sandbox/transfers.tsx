import type { Transfer, Workflow } from "./api";
import { bookedAmount, books, isStuck, isUnfinished, money } from "./books";

const states: Record<Transfer["status"], string> = {
  new: "Queued",
  sent: "Sending",
  rejected: "Rejected, still owed",
  done: "Done",
  failed: "Failed",
};

const clock = new Intl.DateTimeFormat("en", { timeStyle: "medium", hourCycle: "h23" });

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
            <Row key={transfer.id} transfer={transfer} booked={bookedAmount(now.account, transfer)} />
          ))}
        </ol>
      ) : (
        <p class="empty">
          {now ? "None yet. Entering a game makes the first, and leaving it the second." : "Loading…"}
        </p>
      )}
    </section>
  );
}

function Row({ transfer, booked }: { transfer: Transfer; booked: number | undefined }) {
  const { kind, status, attempts, lastError, createdAt } = transfer;
  const stuck = isStuck(transfer);
  return (
    <li class={stuck ? "transfer stuck" : "transfer"} data-testid="transfer" data-state={status} data-kind={kind}>
      <p class="headline">
        <span>{kind === "deposit" ? "Merchant → game" : "Game → merchant"}</span>
        <span class="badge">{stuck && status === "sent" ? "Stuck" : states[status]}</span>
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
      {isUnfinished(transfer) && (
        <NextTry seconds={transfer.nextTryInSeconds ?? 0} bookedByMerchant={stuck && booked !== undefined} />
      )}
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

function NextTry({ seconds, bookedByMerchant }: { seconds: number; bookedByMerchant: boolean }) {
  return (
    <p class="outlook">
      <strong>{seconds > 0 ? `Next try in ${Math.ceil(seconds)} s.` : "Trying now…"}</strong>
      {bookedByMerchant && " The merchant has booked it, but slotd cannot know that yet."}
      {seconds > 10 && " Entering a game has it tried at once."}
    </p>
  );
}

function WorkflowLink({ workflow: { type, id, url } }: { workflow: Workflow }) {
  return url ? (
    <a href={url} target="_blank" rel="noreferrer" title={`${id} in the Temporal UI`}>
      {type} ↗
    </a>
  ) : (
    <code>{id}</code>
  );
}
