import { useId } from "preact/hooks";
import { IconButton } from "../../game/ui/Icon";
import { oddsText } from "../odds";
import type { BetSlip } from "../slip/betslip";
import type { Leg } from "../slip/draft";
import { useSportsWords } from "../text";

export function PickNote({ slip }: { slip: BetSlip }) {
  const [{ sports }, note] = [useSportsWords(), slip.draft.note.value];
  return (
    <p class="pick-note" role="status">
      {note && (note.kind === "full" ? sports.full(slip.draft.legs.value.length) : sports.replaced(note.names.outcome))}
    </p>
  );
}

/** Odds, with what they were before if they have changed. */
export function OddsMove({ from, to }: { from: number[]; to: number[] }) {
  const [{ sports }, before, now] = [useSportsWords(), oddsText(...from), oddsText(...to)];
  return (
    <span class="odds">
      {before !== now && (
        <>
          <s>{before}</s>{" "}
          <span role="img" aria-label={sports.changedTo}>
            →
          </span>{" "}
        </>
      )}
      <b>{now}</b>
    </span>
  );
}

/** The selections, and what the player accepts if their odds change. */
export function SlipLegs({ slip }: { slip: BetSlip }) {
  const [{ sports }, legs, group] = [useSportsWords(), slip.draft.legs.value, useId()];
  return (
    <div class="slip-legs">
      <div class="market-line">
        <span>{sports.kind(legs.length)}</span>
        <button type="button" class="link" aria-disabled={slip.locked} onClick={() => slip.remove(() => true)}>
          {sports.clear}
        </button>
      </div>
      <PickNote slip={slip} />
      <ul>
        {legs.map((leg) => (
          <SlipLeg key={leg.outcomeId} slip={slip} leg={leg} />
        ))}
      </ul>
      <fieldset class="choice" disabled={slip.locked}>
        <legend>{sports.ifOddsChange}</legend>
        {(["none", "higher", "any"] as const).map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name={group}
              checked={slip.draft.oddsChange.value === choice}
              onChange={() => slip.choose(choice)}
            />
            {sports.oddsChanges[choice]}
          </label>
        ))}
      </fieldset>
    </div>
  );
}

function SlipLeg({ slip, leg }: { slip: BetSlip; leg: Leg }) {
  const [{ sports }, { names }] = [useSportsWords(), leg];
  return (
    <li class="slip-leg" data-testid="slip-leg" data-waits={!leg.open || !!leg.offered}>
      <div class="selection">
        <strong>{names.outcome}</strong>
        {leg.open ? (
          <OddsMove from={[leg.offered ? leg.odds : (leg.was ?? leg.odds)]} to={[leg.offered ?? leg.odds]} />
        ) : (
          <span class="odds">{sports.suspended}</span>
        )}
        <small>
          {leg.live && <span class="live">{sports.live}</span>}
          {names.market} · {names.event}
        </small>
      </div>
      <IconButton
        icon="close"
        label={sports.remove(names.outcome)}
        disabled={slip.locked}
        onClick={() => slip.remove((other) => other.outcomeId === leg.outcomeId)}
      />
    </li>
  );
}
