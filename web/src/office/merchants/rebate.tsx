import { useSignal } from "@preact/signals";
import type { Merchant, Rebate } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { rate, rateText } from "../format";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";

export function RebateCard({ merchant }: { merchant: Merchant }) {
  const { levels, cap } = merchant.rebate;
  return (
    <Card title="Rebate" actions={<EditRebate merchant={merchant} />}>
      <Table
        rows={levels}
        empty="No VIP level earns a rebate."
        columns={[
          ["VIP level", (level) => `${level.vipLevel} and up`],
          [
            "Of each bet",
            (level) => (
              <>
                {level.rate > cap && "Capped from "}
                {rate(level.rate)}
              </>
            ),
            "number",
          ],
        ]}
      />
      <small>
        A target above a game's highest table adds what it leaves over. Together they are capped at{" "}
        <strong>{rate(cap)}</strong>.
      </small>
    </Card>
  );
}

function read(entries: Entries): Rebate {
  const rows = entries.text("rows").split(" ").filter(Boolean);
  const levels = rows.map((row) => ({ vipLevel: entries.whole(`level${row}`), rate: entries.rate(`rate${row}`) }));
  return { levels: levels.toSorted((a, b) => a.vipLevel - b.vipLevel), cap: entries.rate("cap") };
}

const EditRebate = ({ merchant: { id, name, rebate } }: { merchant: Merchant }) => (
  <Change
    label="Edit rebate"
    needs="admin"
    title={`The rebate of ${name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      await patch(url`/merchants/${id}`, reason, changed({ rebate }, { rebate: read(entries) }));
      return "The rebate is saved.";
    }}
  >
    <TextField label="Cap" name="cap" unit="%" initial={rateText(rebate.cap)} hint="The most that any bet earns." />
    <Levels initial={rebate.levels} />
  </Change>
);

function Levels({ initial }: { initial: Rebate["levels"] }) {
  const rows = useSignal(initial.map((_, row) => row));
  const made = useSignal(initial.length);
  return (
    <>
      <input type="hidden" name="rows" value={rows.value.join(" ")} />
      {rows.value.map((row) => (
        <div key={row} class="level">
          <TextField label="From VIP level" name={`level${row}`} initial={initial[row]?.vipLevel} />
          <TextField label="Rate" name={`rate${row}`} unit="%" initial={initial[row] && rateText(initial[row].rate)} />
          <button
            type="button"
            onClick={() => {
              rows.value = rows.value.filter((other) => other !== row);
            }}
          >
            Remove
          </button>
        </div>
      ))}
      <div>
        <button
          type="button"
          onClick={() => {
            rows.value = [...rows.value, made.value++];
          }}
        >
          Add a level
        </button>
      </div>
    </>
  );
}
