import type { Billing, DatedBillingTerms, Merchant } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { SelectField, TextField } from "../form/fields";
import { rate, rateText } from "../format";
import { Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { addMonths, bearers, capOf, costs, monthName } from "./words";

interface Props {
  merchant: Merchant;
  billing: Billing;
}

export const TermsCard = ({ merchant, billing }: Props) => (
  <Card title="Billing terms" actions={<SetTerms merchant={merchant} billing={billing} />}>
    <Table
      rows={billing.terms}
      rowKey={(terms) => terms.from}
      empty="It has no terms yet, so it is not invoiced."
      columns={[
        ["From", (terms) => <strong>{monthName(terms.from)}</strong>],
        ["Revenue share", (terms) => rate(terms.revenueShare), "number"],
        ...costs.map(([cost, name]): Column<DatedBillingTerms> => [name, (terms) => bearers[terms.bearers[cost]]]),
        ["Cap on free rounds", (terms) => capOf(terms) ?? "None needed", "number"],
        [
          "Actions",
          ({ from }) => billing.changeable.includes(from) && <Withdraw merchant={merchant} from={from} />,
          "actions",
        ],
      ]}
    />
  </Card>
);

function SetTerms({ merchant: { id, name }, billing: { terms, changeable, thisMonth } }: Props) {
  const latest = terms[0];
  return (
    <Change
      label="Set terms"
      needs="admin"
      title={`The billing terms of ${name}`}
      submit="Save"
      send={async ({ entries, reason }) => {
        const from = entries.text("from");
        await post(url`/merchants/${id}/billing`, {
          reason,
          from,
          revenueShare: entries.rate("revenueShare"),
          bearers: Object.fromEntries(costs.map(([cost]) => [cost, entries.text(`bearers.${cost}`)])),
          freeRoundsCap: entries.rate("freeRoundsCap"),
        });
        return `The terms apply from ${monthName(from)}.`;
      }}
    >
      <SelectField
        label="From"
        name="from"
        initial={latest ? addMonths(thisMonth, 1) : thisMonth}
        options={changeable.toReversed().map((month) => [month, monthName(month)])}
        hint={latest ? "They apply to the whole of that month." : "This is the first month that will be invoiced."}
      />
      <TextField
        label="Revenue share"
        name="revenueShare"
        unit="%"
        initial={latest ? rateText(latest.revenueShare) : ""}
        hint="The house's part of the net revenue, in every currency."
      />
      <p>
        Who bears each cost? One that the house bears is taken off what is due. One that is shared is taken off the
        revenue.
      </p>
      {costs.map(([cost, label]) => (
        <SelectField
          key={cost}
          label={label}
          name={`bearers.${cost}`}
          initial={latest?.bearers[cost] ?? "merchant"}
          options={Object.entries(bearers)}
        />
      ))}
      <TextField
        label="Cap on free rounds"
        name="freeRoundsCap"
        unit="%"
        initial={rateText(latest?.freeRoundsCap ?? 2000)}
        hint="The house bears or shares them up to this part of the month's revenue. The merchant bears the rest."
      />
    </Change>
  );
}

const Withdraw = ({ merchant, from }: { merchant: Merchant; from: string }) => (
  <Change
    label="Withdraw"
    needs="admin"
    danger
    title={`Withdraw the terms from ${monthName(from)}`}
    submit="Withdraw the terms"
    send={async ({ reason }) => {
      await post(url`/merchants/${merchant.id}/billing/${from}/withdraw`, { reason });
      return "The terms are withdrawn.";
    }}
  >
    <p>Any earlier terms go on in their place. Months without terms are not invoiced.</p>
  </Change>
);
