import type { Band } from "../../generated/admin";
import { type Entries, parseDecimal } from "../form/entries";
import { AmountField, TextField } from "../form/fields";
import { RemarkPlace } from "../form/remarks";
import { useRows } from "../form/rows";
import { useTyped } from "../form/typed";
import { currencyOf } from "../money";
import { PrizeTotal, span } from "./prizes";

export const readBands = (entries: Entries): Band[] =>
  entries.all("band").map((row, index) => ({
    places: entries.whole(entries.sentAs(`prizes.${index}.places`, `places${row}`)),
    amount: entries.amount(entries.sentAs(`prizes.${index}.amount`, `prize${row}`)),
  }));

/** The prize table of a form, with its total as it is typed. */
export function BandFields({ currency }: { currency: string }) {
  const rows = useRows("bands", 1);
  const { typed, note } = useTyped();
  const bands = rows.all.map((row) => ({
    places: parseDecimal(typed[`places${row}`] ?? "1", 0) ?? 0,
    amount: parseDecimal(typed[`prize${row}`] ?? "", currencyOf(currency)?.decimals ?? 0) ?? 0,
  }));
  return (
    <fieldset class="group" onInput={note}>
      <legend>Prizes, from first place down</legend>
      {rows.all.map((row, index) => (
        <div key={row} class="level">
          <input type="hidden" name="band" value={row} />
          <TextField label="Places" name={`places${row}`} initial={1} />
          <AmountField currency={currency} label={`Prize, place ${span(bands, index)}`} name={`prize${row}`} />
          <button type="button" disabled={rows.all.length === 1} onClick={() => rows.remove(row)}>
            Remove
          </button>
        </div>
      ))}
      <RemarkPlace name="prizes" label="Prizes" />
      <div class="buttons">
        <button type="button" ref={rows.adder} onClick={rows.add}>
          Add a band
        </button>
        <output>
          <PrizeTotal bands={bands} currency={currency} />
        </output>
      </div>
    </fieldset>
  );
}
