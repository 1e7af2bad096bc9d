import type { EarlierAddress, Merchant, StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { counted } from "../format";
import { totals } from "../money";
import { outcomeOf } from "../requests/summary";
import { useMerchant } from "../ui/links";
import { Card, Notice } from "../ui/parts";
import { Table } from "../ui/table";

export function waitingCalls({ transfers, owed, goods }: EarlierAddress): string {
  const sums = Object.entries(owed).flatMap(([currency, amount]) => (amount > 0 ? [{ currency, amount }] : []));
  const sum = sums.length > 0 ? ` (${totals(sums)} owed)` : "";
  const parts = [
    transfers > 0 && counted(transfers, "transfer") + sum,
    goods > 0 && `${counted(goods, "award")} of goods`,
  ];
  return parts.filter(Boolean).join(" and ");
}

export const hasCalls = ({ transfers, goods }: EarlierAddress) => transfers + goods > 0;

export const MoveWarning = () => (
  <Notice tone="wait">
    Money moves twice if the old address has booked a call that the new one does not know of. Go on only if the merchant
    has confirmed that both share one set of books, or that the old one has booked none of these and is shut. Resolve
    any that it has booked first.
  </Notice>
);

/** Says so beside a call that was sent to an address which its merchant no longer has. */
export function EarlierAddressNote({ merchant, sentTo }: { merchant: number; sentTo?: string }) {
  const present = useMerchant(merchant)?.walletUrl;
  return sentTo && present && sentTo !== present ? (
    <small>
      Sent to an <a href={url`#/merchants/${merchant}`}>earlier wallet URL</a>.
    </small>
  ) : null;
}

export const EarlierAddresses = ({ merchant }: { merchant: Merchant }) =>
  merchant.earlierAddresses.length === 0 ? null : (
    <Card title="Calls at earlier addresses" actions={<a href="#/transfers">The stuck queue</a>}>
      <p>A call stays with the address that it was sent to, since only that one knows whether it was booked.</p>
      <Table
        rows={merchant.earlierAddresses}
        rowKey={(address) => address.walletUrl}
        columns={[
          ["Wallet URL", (address) => <code>{address.walletUrl}</code>, "prose"],
          [
            "Unfinished",
            (address) => (
              <>
                {waitingCalls(address)}
                {address.unconfirmed > 0 && (
                  <small>{counted(address.unconfirmed, "resolution")} still to be checked with it</small>
                )}
              </>
            ),
            "prose",
          ],
          ["Actions", (address) => hasCalls(address) && <MoveCalls merchant={merchant} address={address} />, "actions"],
        ]}
      />
    </Card>
  );

const MoveCalls = ({ merchant, address }: { merchant: Merchant; address: EarlierAddress }) => (
  <Change
    label="Move calls"
    needs="operator"
    danger
    title={`Move the unfinished calls of ${merchant.name}`}
    submit="Ask to move them"
    send={async ({ reason, key }) => {
      const move = { reason, key, from: address.walletUrl, to: merchant.walletUrl };
      return outcomeOf(
        await post<StaffRequest>(url`/merchants/${merchant.id}/move_calls`, move),
        "The calls are moved.",
      );
    }}
  >
    <p>
      This sends {waitingCalls(address)} to <code>{merchant.walletUrl}</code> in place of{" "}
      <code>{address.walletUrl}</code>. A second person must approve.
    </p>
    <MoveWarning />
  </Change>
);
