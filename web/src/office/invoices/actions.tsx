import { useState } from "preact/hooks";
import type { Invoice } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { AmountField, SelectField, TextField } from "../form/fields";
import { Facts } from "../ui/parts";
import { moneyIn, monthName } from "./words";

const pathOf = ({ merchantId, month }: Invoice) => url`/merchants/${merchantId}/invoices/${month}`;

export const CloseMonth = ({ preview }: { preview: Invoice }) => (
  <Change
    label="Close the month"
    needs="operator"
    primary
    disabled={!!preview.obstacle}
    title={`Close ${monthName(preview.month)} for ${preview.merchant}`}
    submit="Make the invoice"
    send={async ({ reason }) => {
      const { number } = await post<Invoice>(`${pathOf(preview)}/close`, { reason, digest: preview.digest });
      return `Invoice ${number} is made.`;
    }}
  >
    <Facts of={Object.fromEntries(preview.sections.map((s) => [`Due in ${s.currency}`, moneyIn(s)(s.due)]))} />
    <p>The merchant can read the invoice at once, and it can never be changed.</p>
  </Change>
);

export const Correct = ({ invoice }: { invoice: Invoice }) => (
  <Change
    label="Correct"
    needs="admin"
    title={`Correct invoice ${invoice.number}`}
    submit="Put it on the next invoice"
    send={async ({ entries, reason, key }) => {
      const { month } = await post<{ month: string }>(`${pathOf(invoice)}/corrections`, {
        reason,
        key,
        currency: entries.text("currency"),
        amount: entries.amount("amount") * (entries.text("direction") === "less" ? -1 : 1),
        note: entries.text("note"),
      });
      return `The correction is on the invoice for ${monthName(month)}.`;
    }}
  >
    <p>This invoice stays as it is. A corrected bet needs nothing here: it reaches the next invoice by itself.</p>
    <SelectField
      label="The merchant owes"
      name="direction"
      options={[
        ["less", "Less"],
        ["more", "More"],
      ]}
    />
    <CorrectedAmount currencies={invoice.sections.map(({ currency }) => currency)} />
    <TextField label="Note" name="note" maxLength={200} hint="The merchant sees this." />
  </Change>
);

function CorrectedAmount({ currencies }: { currencies: string[] }) {
  const [currency, setCurrency] = useState(currencies[0]);
  return (
    <>
      <SelectField
        label="Currency"
        name="currency"
        initial={currency}
        options={currencies.map((code) => [code, code])}
        onChange={setCurrency}
      />
      <AmountField label="Amount" name="amount" currency={currency ?? ""} />
    </>
  );
}
