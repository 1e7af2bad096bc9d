import { useSignal } from "@preact/signals";
import type { EarningRule, Sku } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { AmountField, SelectField, TextField } from "../../form/fields";
import { type Choices, codeOf, NameFields, type Row, readStock, type Stocked, StockField } from "./rows";

export const readSku = (entries: Entries, id: string): Sku => ({
  code: entries.text(`${id}.code`),
  name: entries.exact(`${id}.name`),
  draws: entries.whole(`${id}.draws`),
  price: entries.whole(`${id}.price`),
  stock: readStock(entries, id),
});

export const SkuFields = ({ row, stock }: Stocked<Sku>) => (
  <>
    <NameFields row={row} stock={stock} />
    <TextField label="Draws" name={`${row.id}.draws`} initial={row.was.draws} />
    <TextField
      label="Price in points"
      name={`${row.id}.price`}
      initial={row.was.price}
      optional
      placeholder="Not for sale"
    />
    <StockField row={row} stock={stock} />
  </>
);

const behaviours: Record<EarningRule["on"], string> = { check_in: "Check-in", turnover: "Turnover", event: "Event" };

export function readRule(entries: Entries, id: string): EarningRule {
  const on = entries.text(`${id}.on`) as EarningRule["on"];
  return {
    on,
    kind: on === "event" ? entries.exact(`${id}.kind`) : undefined,
    per: on === "turnover" ? entries.amount(`${id}.per`) : undefined,
    points: entries.whole(`${id}.points`),
    sku: codeOf(entries, entries.text(`${id}.sku`)),
  };
}

interface RuleProps {
  row: Row<EarningRule>;
  skus: Choices;
  sku: string;
  currency: string;
}

export function RuleFields({ row: { id, was }, skus, sku, currency }: RuleProps) {
  const on = useSignal<string>(was.on ?? "check_in");
  return (
    <>
      <SelectField
        label="For"
        name={`${id}.on`}
        options={Object.entries(behaviours)}
        initial={was.on}
        onChange={(chosen) => {
          on.value = chosen;
        }}
      />
      {on.value === "turnover" && (
        <AmountField label="For each" currency={currency} name={`${id}.per`} initial={was.per} />
      )}
      {on.value === "event" && (
        <TextField label="Kind of event" name={`${id}.kind`} initial={was.kind} maxLength={64} />
      )}
      <TextField label="Points" name={`${id}.points`} initial={was.points} optional placeholder="None" />
      <SelectField label="SKU" name={`${id}.sku`} options={[["", "None"], ...skus]} initial={sku} />
    </>
  );
}
