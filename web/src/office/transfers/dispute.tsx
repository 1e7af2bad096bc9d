import type { Dispute } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { money } from "../money";
import { TestBadge } from "../ui/links";
import { Notice, Time } from "../ui/parts";
import { kinds } from "./status";

/** What slotd booked and what the merchant says, in a sentence. */
export function describeDispute({ currency, ourStatus, ourAmount, theirStatus, theirAmount }: Dispute): string {
  const ours = ourStatus === "done" ? `We booked ${money(ourAmount, currency)}` : "We booked that no money moved";
  const theirs = {
    done: `booked ${money(theirAmount, currency)}`,
    rejected: "rejected it, and booked nothing",
    not_found: "has no record of it",
  }[theirStatus];
  return `${ours}, but the merchant ${theirs}.`;
}

export const disputeName = (d: Dispute) => `The ${kinds[d.kind].toLowerCase()} of ${d.merchantUid} is disputed.`;

export const OpenDispute = ({ dispute }: { dispute: Dispute }) => (
  <Notice tone="bad">
    {disputeName(dispute)}
    <TestBadge merchant={dispute.merchantId} /> {describeDispute(dispute)}{" "}
    <a href={url`#/transfers/${dispute.transferId}`}>Open the transfer</a>
  </Notice>
);

export function DisputeState({ dispute }: { dispute: Dispute }) {
  if (!dispute.settled || !dispute.settledAt) {
    return (
      <Notice tone="bad">
        {describeDispute(dispute)} No money has moved because of this. Agree the difference with the merchant, make it
        good, and record how.
      </Notice>
    );
  }
  return (
    <Notice tone="plain">
      {describeDispute(dispute)} Settled by {dispute.settled.by}, <Time at={dispute.settledAt} />:{" "}
      {dispute.settled.reason}
    </Notice>
  );
}

export const SettleDispute = ({ dispute }: { dispute: Dispute }) => (
  <Change
    label="Record the settlement"
    needs="operator"
    primary
    title={`Settle the dispute of ${dispute.merchantUid}`}
    about={dispute.transferId}
    submit="Record it"
    send={async ({ reason }) => {
      await post(url`/transfers/${dispute.transferId}/settle_dispute`, { reason });
      return "The dispute is settled.";
    }}
  >
    <p>
      {describeDispute(dispute)} As the reason, say how the difference was made good. This moves no money, and cannot be
      undone.
    </p>
  </Change>
);
