import type { EventBook } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { useRows } from "../form/rows";
import { NameFields, Prices, readName } from "./fields";
import { LiveWarning } from "./trade";

const [fewestOutcomes, mostOutcomes] = [2, 200];

function readOutcomes(entries: Entries) {
  const seen = new Set<string>();
  return entries.all("outcome").map((row) => {
    const name = readName(entries, `outcome${row}`);
    if (seen.has(name.en)) {
      entries.refuse(`outcome${row}`, "an earlier outcome has this name");
    }
    seen.add(name.en);
    return { name, odds: entries.odds(`odds${row}`) };
  });
}

export const OpenMarket = ({ event }: { event: EventBook }) => (
  <Change
    label="Open a market"
    needs="operator"
    primary
    title={`A new market in ${event.name}`}
    submit="Open it for bets"
    send={async ({ entries, reason, key }) => {
      const market = { name: readName(entries, "name"), outcomes: readOutcomes(entries) };
      await post(url`/events/${event.eventId}/markets`, { reason, key, ...market });
      return "The market is open.";
    }}
  >
    <LiveWarning event={event} />
    <NameFields label="Market" name="name" />
    <OutcomeFields />
    <small>It takes bets at once, and only staff can result it. Its names and outcomes cannot be changed.</small>
  </Change>
);

function OutcomeFields() {
  const rows = useRows("outcomes", fewestOutcomes);
  return (
    <Prices legend="Outcomes" fields={rows.all.map((row) => [`odds${row}`, ""])}>
      {rows.all.map((row, index) => (
        <div key={row} class="new-outcome">
          <input type="hidden" name="outcome" value={row} />
          <NameFields label={`Outcome ${index + 1}`} name={`outcome${row}`} />
          <div class="pair">
            <TextField label={`Odds ${index + 1}`} name={`odds${row}`} unit="odds" placeholder="1.90" />
            <button type="button" disabled={rows.all.length <= fewestOutcomes} onClick={() => rows.remove(row)}>
              Remove
            </button>
          </div>
        </div>
      ))}
      <div>
        <button type="button" ref={rows.adder} disabled={rows.all.length >= mostOutcomes} onClick={rows.add}>
          Add an outcome
        </button>
      </div>
    </Prices>
  );
}
