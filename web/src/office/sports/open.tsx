import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { EventBook } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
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
  const rows = useSignal([0, 1]);
  const made = useRef(fewestOutcomes);
  const adder = useRef<HTMLButtonElement>(null);
  function add() {
    rows.value = [...rows.value, made.current++];
  }
  function remove(row: number) {
    rows.value = rows.value.filter((other) => other !== row);
    adder.current?.focus(); // The button that had the focus is going.
  }
  return (
    <Prices legend="Outcomes" fields={rows.value.map((row) => [`odds${row}`, ""])}>
      {rows.value.map((row, index) => (
        <div key={row} class="new-outcome">
          <input type="hidden" name="outcome" value={row} />
          <NameFields label={`Outcome ${index + 1}`} name={`outcome${row}`} />
          <div class="pair">
            <TextField label={`Odds ${index + 1}`} name={`odds${row}`} unit="odds" placeholder="1.90" />
            <button type="button" disabled={rows.value.length <= fewestOutcomes} onClick={() => remove(row)}>
              Remove
            </button>
          </div>
        </div>
      ))}
      <div>
        <button type="button" ref={adder} disabled={rows.value.length >= mostOutcomes} onClick={add}>
          Add an outcome
        </button>
      </div>
    </Prices>
  );
}
