import { useSignal } from "@preact/signals";
import type { StaffRequest, Transfer } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, SelectField, TextField } from "../form/fields";
import { approvalLimit, money } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { Notice } from "../ui/parts";
import { kindOf } from "./status";

const nameOf = (t: Transfer) => `the ${kindOf(t).toLowerCase()} of ${t.merchantUid}`;

/** What an operator can do about a transfer that is unfinished. Nobody waits for a stuck bet's round, so it can only be undone. */
export const Remedies = ({ transfer }: { transfer: Transfer }) =>
  transfer.kind === "bet" ? (
    <RollBack transfer={transfer} />
  ) : (
    <>
      <Retry transfer={transfer} />
      <Resolve transfer={transfer} />
    </>
  );

const RollBack = ({ transfer }: { transfer: Transfer }) => (
  <Change
    label="Roll back"
    needs="operator"
    title={`Roll back ${nameOf(transfer)}`}
    about={transfer.id}
    submit="Roll it back"
    send={async ({ reason }) => {
      await post(url`/transfers/${transfer.id}/retry`, { reason });
      return "The bet is being rolled back.";
    }}
  >
    <p>
      A bet is never sent again, or resolved by hand. The merchant is sent a rollback, and gives the player back{" "}
      <strong>{money(transfer.amount, transfer.currency)}</strong> if it took that.
    </p>
  </Change>
);

const Retry = ({ transfer }: { transfer: Transfer }) => (
  <Change
    label="Retry"
    needs="operator"
    title={`Retry ${nameOf(transfer)}`}
    about={transfer.id}
    submit="Retry now"
    send={async ({ reason }) => {
      await post(url`/transfers/${transfer.id}/retry`, { reason });
      return "The transfer is being tried now.";
    }}
  >
    <p>
      The merchant is asked at once, even past an open breaker. The id stays the same, so the money cannot move twice.
    </p>
  </Change>
);

function booking(transfer: Transfer, entries: Entries) {
  if (transfer.kind === "deposit" && entries.text("outcome") === "rejected") {
    return { outcome: "rejected" };
  }
  const amount = transfer.kind === "deposit" ? entries.amount("amount") : transfer.amount;
  return {
    outcome: "done",
    amount,
    merchant_tx_id: entries.text(entries.sentAs("merchant_tx_id", "txId")) || undefined,
  };
}

function approvalNote({ kind, status, amount, currency }: Transfer): string {
  if (kind === "deposit" && status !== "new") {
    return "Only the merchant knows its size, so a second person must approve.";
  }
  const limit = approvalLimit(currency);
  return amount > limit ? `It is above ${money(limit, currency)}, so a second person must approve.` : "";
}

const Resolve = ({ transfer }: { transfer: Transfer }) => (
  <Change
    label="Resolve"
    needs="operator"
    danger
    title={`Resolve ${nameOf(transfer)}`}
    about={transfer.id}
    submit="Book this outcome"
    send={async ({ entries, reason, key }) => {
      const request = await post<StaffRequest>(url`/transfers/${transfer.id}/resolve`, {
        reason,
        key,
        ...booking(transfer, entries),
      });
      return outcomeOf(request, "The transfer is resolved.");
    }}
  >
    <Notice tone="wait">
      Book only what the merchant has confirmed for <code>{transfer.id}</code>. It cannot be undone.{" "}
      {approvalNote(transfer)}
    </Notice>
    <OthersNotice requests={transfer.requests} />
    {transfer.kind === "deposit" ? (
      <DepositOutcome sent={transfer.status !== "new"} currency={transfer.currency} />
    ) : (
      <>
        <Effect transfer={transfer} />
        <TxIdField />
      </>
    )}
  </Change>
);

function Effect({ transfer: { kind, amount, currency } }: { transfer: Transfer }) {
  const sum = <strong>{money(amount, currency)}</strong>;
  return kind === "rollback" ? (
    <p>
      This records that the merchant has given the bet of {sum} back, or never took it and will refuse it if it comes.
    </p>
  ) : (
    <p>This records that the merchant has credited the player with {sum}.</p>
  );
}

const TxIdField = () => (
  <TextField label="The merchant's transaction id" name="txId" optional placeholder="If they gave one" />
);

function DepositOutcome({ sent, currency }: { sent: boolean; currency: string }) {
  const debited = useSignal(false);
  const rejected = ["rejected", "The merchant moved no money, and never will"] as const;
  return (
    <>
      <SelectField
        label="Outcome"
        name="outcome"
        options={sent ? [rejected, ["done", "The merchant debited the player"]] : [rejected]}
        onChange={(outcome) => {
          debited.value = outcome === "done";
        }}
      />
      {debited.value && (
        <>
          <AmountField label="Amount debited" name="amount" currency={currency} />
          <TxIdField />
        </>
      )}
    </>
  );
}
