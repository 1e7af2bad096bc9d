import { useSignal } from "@preact/signals";
import type { PlayerList, PointsTier } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { CheckField, LinesField, SelectField, TextField } from "../../form/fields";
import { RemarkPlace } from "../../form/remarks";
import { Card } from "../../ui/parts";
import { type Choices, codeOf, type Row } from "./rows";

export function readTier(entries: Entries, id: string, was?: PointsTier): PointsTier {
  // Their order means nothing, but a new one would show as a change in the log.
  const place = (code: string) => was?.awards.indexOf(code) ?? 0;
  const awards = entries.all(`${id}.awards`).map((award) => codeOf(entries, award));
  return { points: entries.whole(`${id}.points`), awards: awards.toSorted((a, b) => place(a) - place(b)) };
}

interface TierProps {
  row: Row<PointsTier>;
  awards: Choices;
  initial: string[];
  /** An award's chance on a wheel of the given ones. */
  chance: (award: string, wheel: string[]) => string;
}

export function TierFields({ row, awards, initial, chance }: TierProps) {
  const ticks = useSignal<Partial<Record<string, boolean>>>({});
  const wheel = awards.map(([id]) => id).filter((id) => ticks.value[id] ?? initial.includes(id));
  function note({ target }: Event) {
    if (target instanceof HTMLInputElement) {
      ticks.value = { ...ticks.value, [target.value]: target.checked };
    }
  }
  return (
    <>
      <TextField label="From points" name={`${row.id}.points`} initial={row.was.points} />
      <div class="choices" onInput={note}>
        {awards.map(([id, code]) => (
          <CheckField
            key={id}
            label={code}
            name={`${row.id}.awards`}
            value={id}
            initial={initial.includes(id)}
            hint={wheel.includes(id) && chance(id, wheel)}
          />
        ))}
      </div>
      <RemarkPlace name={`${row.id}.awards`} label="Its awards" />
    </>
  );
}

export function readList(entries: Entries, name: string, was?: PlayerList): PlayerList {
  const players = entries
    .exact(`${name}.players`)
    .split("\n")
    // Spaces around a name are a slip, unless the list had them already.
    .map((line) => (was?.players?.includes(line) ? line : line.trim()))
    .filter(Boolean);
  const award = codeOf(entries, entries.text(`${name}.award`));
  if (players.length > 0 && !award) {
    entries.refuse(`${name}.award`, `choose one for the ${name}`);
  }
  return { players, award };
}

interface ListProps {
  title: string;
  about: string;
  name: string;
  players?: string[];
  awards: Choices;
  award: string;
}

export const ListFields = ({ title, about, name, players = [], awards, award }: ListProps) => (
  <Card title={title}>
    <small>{about}</small>
    <LinesField
      label="Players"
      name={`${name}.players`}
      rows={3}
      initial={players.join("\n")}
      hint="One merchant_uid on each line, up to 1,000."
    />
    <SelectField label="Their award" name={`${name}.award`} options={[["", "None"], ...awards]} initial={award} />
  </Card>
);
