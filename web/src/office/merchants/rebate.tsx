import type { Merchant, Rebate } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { RemarkPlace } from "../form/remarks";
import { useRows } from "../form/rows";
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
  const levels = entries
    .all("level")
    .map((row) => ({ row, vipLevel: entries.whole(`level${row}`) }))
    .toSorted((a, b) => a.vipLevel - b.vipLevel)
    .map(({ row, vipLevel }, index, all) => {
      if (vipLevel === all[index - 1]?.vipLevel) {
        entries.refuse(`level${row}`, "another row has this level");
      }
      entries.sentAs(`rebate.levels.${index}.vipLevel`, `level${row}`);
      return { vipLevel, rate: entries.rate(entries.sentAs(`rebate.levels.${index}.rate`, `rate${row}`)) };
    });
  return { levels, cap: entries.rate("cap") };
}

const EditRebate = ({ merchant: { id, name, rebate } }: { merchant: Merchant }) => (
  <Change
    label="Edit rebate"
    needs="admin"
    title={`The rebate of ${name}`}
    about={JSON.stringify(rebate.levels)} // Its rows go by position.
    submit="Save"
    send={async ({ entries, reason }) => {
      await patch(
        entries.stopAtWarnings(url`/merchants/${id}`),
        reason,
        changed({ rebate }, { rebate: read(entries) }),
      );
      return "The rebate is saved.";
    }}
  >
    <TextField label="Cap" name="cap" unit="%" initial={rateText(rebate.cap)} hint="The most that any bet earns." />
    <Levels initial={rebate.levels} />
  </Change>
);

function Levels({ initial }: { initial: Rebate["levels"] }) {
  const rows = useRows("levels", initial.length);
  return (
    <>
      {rows.all.map((row) => (
        <div key={row} class="level">
          <input type="hidden" name="level" value={row} />
          <TextField label="From VIP" name={`level${row}`} initial={initial[row]?.vipLevel} />
          <TextField label="Rate" name={`rate${row}`} unit="%" initial={initial[row] && rateText(initial[row].rate)} />
          <button type="button" onClick={() => rows.remove(row)}>
            Remove
          </button>
        </div>
      ))}
      <RemarkPlace name="levels" label="Levels" />
      <div>
        <button type="button" ref={rows.adder} onClick={rows.add}>
          Add a level
        </button>
      </div>
    </>
  );
}
