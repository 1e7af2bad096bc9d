import { useSignal } from "@preact/signals";
import type { Merchant, OtherCurrency } from "../../generated/admin";
import { get, patch, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, SelectField } from "../form/fields";
import { currencies, money } from "../money";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";

/** The codes of a merchant's currencies, its first one first. */
export const currenciesOf = (m: Merchant) => [m.currency, ...m.otherCurrencies.map(({ code }) => code)];

const limitText = (limit: number | undefined, currency: string) => (limit ? money(limit, currency) : "No limit");

/** The list is saved whole, so a change starts from it as it is now, and not as it was when the form opened. */
export async function presentOthers(id: number): Promise<OtherCurrency[]> {
  return (await get<Merchant[]>("/merchants")).find((merchant) => merchant.id === id)?.otherCurrencies ?? [];
}

/** Reads the LimitFields of a currency that goes at the given place in that list. */
export const readLimits = (entries: Entries, code: string, index: number): OtherCurrency => ({
  code,
  maxBet: entries.amount(entries.sentAs(`otherCurrencies.${index}.maxBet`, `maxBet${code}`)),
  dailyLossLimit: entries.amount(entries.sentAs(`otherCurrencies.${index}.dailyLossLimit`, `dailyLossLimit${code}`)),
});

export const LimitFields = ({ of: { code, maxBet, dailyLossLimit } }: { of: OtherCurrency }) => (
  <div class="pair">
    <AmountField
      label={`Largest bet in ${code}`}
      name={`maxBet${code}`}
      currency={code}
      optional
      placeholder="None"
      initial={maxBet || undefined}
    />
    <AmountField
      label={`Daily loss limit in ${code}`}
      name={`dailyLossLimit${code}`}
      currency={code}
      optional
      placeholder="None"
      initial={dailyLossLimit || undefined}
    />
  </div>
);

export function CurrenciesCard({ merchant }: { merchant: Merchant }) {
  const { maxBet, dailyLossLimit } = merchant.market;
  const isFirst = ({ code }: OtherCurrency) => code === merchant.currency;
  return (
    <Card title="Currencies" actions={<GiveCurrency merchant={merchant} />}>
      <Table<OtherCurrency>
        rows={[{ code: merchant.currency, maxBet, dailyLossLimit }, ...merchant.otherCurrencies]}
        rowKey={(c) => c.code}
        columns={[
          [
            "Currency",
            (c) => (
              <>
                <strong>{c.code}</strong>
                {isFirst(c) && <small>For a launch that names none</small>}
              </>
            ),
            "prose",
          ],
          ["Largest bet", (c) => limitText(c.maxBet, c.code), "number"],
          ["Daily loss limit", (c) => limitText(c.dailyLossLimit, c.code), "number"],
          ["Actions", (c) => !isFirst(c) && <TakeCurrency merchant={merchant} code={c.code} />, "actions"],
        ]}
      />
    </Card>
  );
}

function GiveCurrency({ merchant }: { merchant: Merchant }) {
  const had = currenciesOf(merchant);
  const lacking = currencies.value.map(({ code }) => code).filter((code) => !had.includes(code));
  return lacking.length === 0 ? (
    <a href="#/currencies">The platform's currencies</a>
  ) : (
    <Change
      label="Give a currency"
      needs="admin"
      title={`Give ${merchant.name} a currency`}
      submit="Give it"
      send={async ({ entries, reason }) => {
        const code = entries.text("code");
        const others = (await presentOthers(merchant.id)).filter((other) => other.code !== code);
        entries.sentAs(`otherCurrencies.${others.length}.code`, "code");
        await patch(entries.stopAtWarnings(url`/merchants/${merchant.id}`), reason, {
          otherCurrencies: [...others, readLimits(entries, code, others.length)],
        });
        return `${merchant.name} can launch players in ${code}.`;
      }}
    >
      <NewCurrencyFields codes={lacking} />
      <small>
        Limits follow no scale, so each that the market profile has in {merchant.currency} must be stated here too.
      </small>
    </Change>
  );
}

function NewCurrencyFields({ codes }: { codes: string[] }) {
  const chosen = useSignal(codes[0] ?? "");
  return (
    <>
      <SelectField
        label="Currency"
        name="code"
        options={codes.map((code) => [code, code])}
        hint="The merchant's wallet must take calls in it. Once a player has it, it stays."
        onChange={(code) => {
          chosen.value = code;
        }}
      />
      <LimitFields of={{ code: chosen.value }} />
    </>
  );
}

const TakeCurrency = ({ merchant: { id, name }, code }: { merchant: Merchant; code: string }) => (
  <Change
    label="Remove"
    needs="admin"
    danger
    title={`Take ${code} from ${name}`}
    submit="Remove it"
    send={async ({ reason }) => {
      const otherCurrencies = (await presentOthers(id)).filter((other) => other.code !== code);
      await patch(url`/merchants/${id}`, reason, { otherCurrencies });
      return `${name} no longer has ${code}.`;
    }}
  >
    <p>This is refused if any of its players has been launched in {code}.</p>
  </Change>
);
