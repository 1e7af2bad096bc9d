import type { Account, KickResult, StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { AmountField, SelectField } from "../form/fields";
import { approvalLimit, money, signedMoney } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { useIsSeamless } from "../ui/links";

export function Freeze({ account: { uid, merchantId, merchantUid, freeze } }: { account: Account }) {
  const kickToo = useIsSeamless(merchantId)
    ? "To end their session too, kick them."
    : "To send their money back too, kick them.";
  const verb = freeze.byStaff ? "Unfreeze" : "Freeze";
  return (
    <Change
      label={verb}
      needs="operator"
      danger={!freeze.byStaff}
      title={`${verb} ${merchantUid}`}
      submit={`${verb} the player`}
      send={async ({ reason }) => {
        const now = await post<Account["freeze"]>(url`/players/${uid}/${verb.toLowerCase()}`, { reason });
        if (now.byStaff) {
          return "The player is frozen.";
        }
        return now.byMerchant ? "Our freeze is lifted. The merchant's stays." : "The player may play again.";
      }}
    >
      <p>
        {freeze.byStaff
          ? "This lifts the staff's freeze. Only the merchant can lift one of its own."
          : `They can start no round until staff unfreeze them. ${kickToo}`}
      </p>
    </Change>
  );
}

export function Kick({ account }: { account: Account }) {
  const holdsNothing = useIsSeamless(account.merchantId) && account.balance === 0;
  const done = holdsNothing ? "The player is kicked." : "The player is kicked, and is being cashed out.";
  return (
    <Change
      label="Kick"
      needs="operator"
      danger
      title={`Kick ${account.merchantUid}`}
      submit={holdsNothing ? "Kick the player" : "Kick and cash out"}
      send={async ({ reason }) => {
        const { kicked } = await post<KickResult>(url`/players/${account.uid}/kick`, { reason });
        return kicked ? done : "The player had no session to end.";
      }}
    >
      <p>
        Their session ends now{holdsNothing ? "" : ", and their balance goes back to the merchant"}. They can come back
        unless they are frozen.
      </p>
    </Change>
  );
}

/** Read again while the form is open, since a colleague may be answering the same complaint. */
const RecentRequests = ({ uid }: { uid: number }) => (
  <OthersNotice requests={useLoad<Account>(url`/players/${uid}`, 3).data?.requests} />
);

export const Adjust = ({ account }: { account: Account }) => (
  <Change
    label="Gift or adjust"
    needs="operator"
    primary
    title={`Gift or adjustment for ${account.merchantUid}`}
    submit="Book it"
    send={async ({ entries, reason, key }) => {
      const choice = entries.text("subject");
      const size = entries.amount("amount") || entries.refuse("amount", "it must be above zero");
      const [subject, amount] = choice === "deduction" ? ["adjustment", -size] : [choice, size];
      const request = await post<StaffRequest>(url`/players/${account.uid}/adjustments`, {
        reason,
        key,
        subject,
        amount,
      });
      return outcomeOf(request, `${signedMoney(amount, account.currency)} is booked.`);
    }}
  >
    <RecentRequests uid={account.uid} />
    <SelectField
      label="Subject"
      name="subject"
      hint={
        useIsSeamless(account.merchantId)
          ? "This merchant keeps the balance: what you add is sent on to it, and only money that is here can be taken."
          : undefined
      }
      options={[
        ["gift", "Gift"],
        ["compensation", "Compensation"],
        ["adjustment", "Adjustment: add to the balance"],
        ["deduction", "Adjustment: take from the balance"],
      ]}
    />
    <AmountField
      label="Amount"
      name="amount"
      currency={account.currency}
      hint={`Above ${money(approvalLimit(account.currency), account.currency)} for one player in a day, or if a colleague has asked for the same amount, a second person must approve.`}
    />
  </Change>
);
