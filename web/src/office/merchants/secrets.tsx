import type { Merchant, Secrets } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change, type Outcome } from "../form/change";
import { CheckField, SelectField, TextField } from "../form/fields";
import { currencies } from "../money";
import { Time } from "../ui/parts";
import { Secret, ShownOnce } from "../ui/secret";
import { WalletKindField } from "./wallet";

function show(name: string, secrets: Secrets): Outcome {
  return {
    title: `The secrets of ${name}`,
    body: (
      <ShownOnce>
        <p>
          Its merchant id is <strong>{secrets.id}</strong>.
          {secrets.overlapUntil && (
            <>
              {" "}
              The earlier secrets work until <Time at={secrets.overlapUntil} /> UTC.
            </>
          )}
        </p>
        <Secret label="Request secret, which signs their calls to us" value={secrets.requestSecret} />
        <Secret label="Wallet secret, which signs our calls to them" value={secrets.walletSecret} />
      </ShownOnce>
    ),
  };
}

export const AddMerchant = () => (
  <Change
    label="Add a merchant"
    needs="admin"
    primary
    title="Add a merchant"
    submit="Add"
    send={async ({ entries, reason }) => {
      const name = entries.text("name");
      const fixed = { currency: entries.text("currency"), test: entries.checked("test") };
      const wallet = { walletUrl: entries.text("walletUrl"), walletKind: entries.text("walletKind") };
      return show(name, await post<Secrets>("/merchants", { reason, name, ...wallet, ...fixed }));
    }}
  >
    <TextField label="Name" name="name" maxLength={64} />
    <TextField
      label="Wallet URL"
      name="walletUrl"
      placeholder="https://"
      hint="Where the calls to its wallet are sent."
    />
    <WalletKindField initial="transfer" hint="The one whose routes the merchant has built." />
    <SelectField
      label="First currency"
      name="currency"
      options={currencies.value.map(({ code }) => [code, code])}
      hint="That of a player whose launch names none. It can never change, but others can be added."
    />
    <CheckField
      label="A test merchant"
      name="test"
      initial={false}
      hint="For a casino's staging site: it shares no jackpot or water level, and is never invoiced. This can never change."
    />
  </Change>
);

export const Rotate = ({ merchant }: { merchant: Merchant }) => (
  <Change
    label="Rotate secrets"
    needs="admin"
    danger
    title={`Rotate the secrets of ${merchant.name}`}
    submit="Rotate"
    send={async ({ entries, reason }) =>
      show(
        merchant.name,
        await post<Secrets>(url`/merchants/${merchant.id}/rotate`, {
          reason,
          overlapHours: entries.whole(entries.sentAs("overlapHours", "overlap")),
        }),
      )
    }
  >
    <TextField
      label="Overlap"
      name="overlap"
      unit="hours"
      initial={24}
      hint="How long the old secrets still work, up to 168. With 0, as after a leak, the merchant is cut off until it has the new ones."
    />
  </Change>
);
