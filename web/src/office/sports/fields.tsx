import type { ComponentChildren } from "preact";
import type { Translated } from "../../generated/admin";
import { type Entries, parseDecimal } from "../form/entries";
import { TextField } from "../form/fields";
import { useTyped } from "../form/typed";
import { evenOdds, oddsDigits, percent } from "../format";
import { Notice } from "../ui/parts";

const maxNameLength = 255;

/** A name in the languages of the players' page. */
export const NameFields = ({ label, name, optional }: { label: string; name: string; optional?: boolean }) => (
  <div class="pair">
    <TextField
      label={label}
      name={name}
      optional={optional}
      maxLength={maxNameLength}
      placeholder={optional ? "Optional" : undefined}
    />
    <TextField label="In Chinese" name={`${name}Zh`} optional maxLength={maxNameLength} placeholder="As in English" />
  </div>
);

export function readName(entries: Entries, name: string, optional = false): Translated {
  const read = (field: string) =>
    /[{}]/.test(entries.text(field)) ? entries.refuse(field, "it cannot have { or }") : entries.text(field);
  return {
    en: read(name) || (optional ? "" : entries.refuse(name, "it cannot be empty")),
    zh: read(`${name}Zh`) || undefined,
  };
}

interface PricesProps {
  legend: string;
  /** The names of its fields of odds, with what each first holds. */
  fields: [name: string, initial: string][];
  children: ComponentChildren;
}

/** Fields of odds, with what they add up to as they are typed, which shows a slipped digit. */
export function Prices({ legend, fields, children }: PricesProps) {
  const { typed, note } = useTyped();
  const all = fields.map(([name, initial]) => parseDecimal(typed[name] ?? initial, oddsDigits) ?? 0);
  const total = all.every((odds) => odds > evenOdds) ? all.reduce((sum, odds) => sum + (100 * evenOdds) / odds, 0) : 0;
  return (
    <fieldset class="group" onInput={note}>
      <legend>{legend}</legend>
      {children}
      {total > 0 && (
        <Notice tone={total < 99.995 ? "wait" : "plain"}>
          These odds imply chances that add up to {percent(total)}.
          {total < 99.995 && " If one of the outcomes must win, a player who backs them all cannot lose."}
        </Notice>
      )}
    </fieldset>
  );
}
