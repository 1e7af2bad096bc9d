import { useEffect, useState } from "preact/hooks";
import type { Currency } from "../../generated/admin";
import { changed, patch, post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { Preview } from "./preview";
import { formatOf } from "./scale";

const read = (entries: Entries) => ({
  ...(entries.has("playsAs") && { playsAs: entries.text("playsAs") }),
  ...(entries.has("decimals") && entries.text("decimals") !== "" && { decimals: entries.whole("decimals") }),
});

export const AddCurrency = ({ first }: { first: Currency }) => (
  <Change
    label="Add a currency"
    needs="admin"
    primary
    title="Add a currency"
    submit="Add"
    send={async ({ entries, reason }) => {
      const code = entries.text("code").toUpperCase();
      await post("/currencies", { reason, code, ...read(entries) });
      return `${code} is added. Give it to a merchant on the merchant's page.`;
    }}
  >
    <Fields first={first} />
  </Change>
);

export const EditCurrency = ({ currency, first }: { currency: Currency; first: Currency }) => (
  <Change
    label={currency.first ? "State decimals" : "Change scale"}
    needs="admin"
    title={`The ${currency.first ? "decimals" : "scale"} of ${currency.code}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      const path = entries.stopAtWarnings(url`/currencies/${currency.code}`);
      await patch(path, reason, changed({ playsAs: currency.playsAs }, read(entries)));
      return `${currency.code} is saved.`;
    }}
  >
    <p>
      {currency.first
        ? "Amounts are stored in minor units, so this moves the point in all that are shown."
        : "It is in force from the next spin. No balance changes, and a jackpot takes its new seed after its next hit."}
    </p>
    <Fields first={first} stored={currency} />
  </Change>
);

const typingPauseMs = 300;

function Fields({ first, stored }: { first: Currency; stored?: Currency }) {
  const [typed, setTyped] = useState({ code: stored?.code ?? "", decimals: "", playsAs: stored?.playsAs ?? "" });
  const [rested, setRested] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setRested(typed), typingPauseMs);
    return () => clearTimeout(timer);
  }, [typed]);
  function follow({ target }: Event) {
    if (target instanceof HTMLInputElement) {
      setTyped((last) => ({ ...last, [target.name]: target.value.trim().toUpperCase() }));
    }
  }
  const playsAs = stored?.first ? "" : rested.playsAs;
  return (
    <div class="form" onInputCapture={follow}>
      {!stored && <TextField label="Code" name="code" maxLength={8} placeholder="Such as EUR or USDT" />}
      {(!stored || stored.decimalsGuessed) && (
        <TextField
          label="Decimals"
          name="decimals"
          optional={!stored}
          placeholder={stored ? undefined : "As ISO 4217 has them"}
          hint="A code that ISO 4217 lacks needs them, as its merchants' wallets count it. They can never change."
        />
      )}
      {!stored?.first && (
        <TextField
          label={`${formatOf(first)(10 ** first.decimals)} plays as`}
          name="playsAs"
          unit={typed.code || "units"}
          initial={stored?.playsAs}
          hint="A round figure near the exchange rate. It sizes settings, and converts no money."
        />
      )}
      {rested.code.length >= 3 && rested.playsAs && (
        <Preview
          path={url`/currencies/${rested.code}/preview?playsAs=${playsAs}&decimals=${rested.decimals}`}
          first={first}
        />
      )}
    </div>
  );
}
