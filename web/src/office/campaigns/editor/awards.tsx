import { useSignal } from "@preact/signals";
import type { AwardKind, Prize } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { AmountField, SelectField, TextField } from "../../form/fields";
import { RoundTermsFields, readRoundTerms } from "./freerounds";
import { NameFields, type Row, readStock, type Stocked, StockField } from "./rows";

const kinds: Record<AwardKind, string> = {
  money: "Money",
  points: "Points",
  draws: "Draws",
  free_rounds: "Free rounds",
  goods: "Goods",
  nothing: "Nothing",
};

export function readAward(entries: Entries, id: string, tree = ""): Prize {
  const kind = entries.text(`${id}.kind`) as AwardKind;
  const readAmount = kind === "money" ? entries.amount : entries.whole;
  return {
    code: entries.text(`${id}.code`),
    name: entries.exact(`${id}.name`),
    kind,
    amount: kind === "nothing" ? 0 : readAmount(`${id}.amount`),
    upTo: kind === "points" ? entries.whole(`${id}.upTo`) : undefined,
    cost: kind === "goods" ? entries.amount(`${id}.cost`) : undefined,
    freeRounds: kind === "free_rounds" ? readRoundTerms(entries, `${id}.freeRounds`) : undefined,
    weight: entries.whole(`${id}.weight`),
    stock: readStock(entries, id),
    tree,
  };
}

export function AwardFields({ row, stock, chance, currency }: Stocked<Prize> & { chance: string; currency: string }) {
  const { id, was } = row;
  const kind = useSignal(was.kind ?? "money");
  return (
    <>
      <NameFields row={row} stock={stock} />
      <SelectField
        label="Kind"
        name={`${id}.kind`}
        options={Object.entries(kinds)}
        initial={was.kind}
        onChange={(chosen) => {
          kind.value = chosen as AwardKind;
        }}
      />
      {/* Made anew for each kind, so that 500 points cannot become 500 in money unnoticed. */}
      <AmountFields
        key={kind.value}
        currency={currency}
        id={id}
        kind={kind.value}
        was={kind.value === was.kind ? was : {}}
      />
      <TextField label="Weight" name={`${id}.weight`} initial={was.weight} hint={chance && `Chance: ${chance}`} />
      <StockField row={row} stock={stock} />
    </>
  );
}

function AmountFields({ id, kind, was, currency }: Row<Prize> & { kind: AwardKind; currency: string }) {
  const amount = { name: `${id}.amount`, initial: was.amount };
  switch (kind) {
    case "money":
      return <AmountField label="Amount" currency={currency} {...amount} />;
    case "points":
      return (
        <>
          <TextField label="Points" {...amount} />
          <TextField label="Up to" name={`${id}.upTo`} initial={was.upTo} optional placeholder="No range" />
        </>
      );
    case "draws":
      return <TextField label="Draws" {...amount} />;
    case "free_rounds":
      return (
        <>
          <TextField label="Rounds" {...amount} />
          <RoundTermsFields name={`${id}.freeRounds`} was={was.freeRounds} currency={currency} />
        </>
      );
    case "goods":
      return (
        <>
          <TextField label="Quantity" {...amount} />
          <AmountField label="Cost of a win" currency={currency} name={`${id}.cost`} initial={was.cost} optional />
        </>
      );
    case "nothing":
      return null;
  }
}
