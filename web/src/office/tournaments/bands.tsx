import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Band } from "../../generated/admin";
import { type Entries, parseDecimal } from "../form/entries";
import { AmountField, TextField } from "../form/fields";
import { moneyDigits } from "../format";
import { PrizeTotal, span } from "./prizes";

export function readBands(entries: Entries): Band[] {
  let above = Number.POSITIVE_INFINITY;
  return entries.all("band").map((row) => {
    const places = entries.whole(`places${row}`) || entries.refuse(`places${row}`, "it must be above zero");
    const amount = entries.amount(`prize${row}`) || entries.refuse(`prize${row}`, "it must be above zero");
    if (amount > above) {
      entries.refuse(`prize${row}`, "it must not be more than the places above it win");
    }
    above = amount;
    return { places, amount };
  });
}

/** The prize table of a form, with its total as it is typed. */
export function BandFields() {
  const rows = useSignal([0]);
  const made = useRef(1);
  const adder = useRef<HTMLButtonElement>(null);
  const typed = useSignal<Partial<Record<string, string>>>({});
  const bands = rows.value.map((row) => ({
    places: parseDecimal(typed.value[`places${row}`] ?? "1", 0) ?? 0,
    amount: parseDecimal(typed.value[`prize${row}`] ?? "", moneyDigits.value) ?? 0,
  }));
  function note({ target }: Event) {
    if (target instanceof HTMLInputElement) {
      typed.value = { ...typed.value, [target.name]: target.value };
    }
  }
  function add() {
    rows.value = [...rows.value, made.current++];
  }
  function remove(row: number) {
    rows.value = rows.value.filter((other) => other !== row);
    adder.current?.focus(); // The button that had the focus is going.
  }
  return (
    <fieldset class="group" onInput={note}>
      <legend>Prizes, from first place down</legend>
      {rows.value.map((row, index) => (
        <div key={row} class="level prize-band">
          <input type="hidden" name="band" value={row} />
          <TextField label="Places" name={`places${row}`} initial={1} />
          <AmountField label={`Prize, place ${span(bands, index)}`} name={`prize${row}`} />
          <button type="button" disabled={rows.value.length === 1} onClick={() => remove(row)}>
            Remove
          </button>
        </div>
      ))}
      <div class="buttons">
        <button type="button" ref={adder} onClick={add}>
          Add a band
        </button>
        <output>
          <PrizeTotal bands={bands} />
        </output>
      </div>
    </fieldset>
  );
}
