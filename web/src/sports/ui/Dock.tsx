import { Icon } from "../../game/ui/Icon";
import { oddsText } from "../odds";
import type { BetSlip } from "../slip/betslip";
import { useSportsWords } from "../text";
import { PickNote } from "./SlipLegs";

/** The slip in one line, where the screen has no room for the whole of it. */
export function Dock({ slip, open }: { slip: BetSlip; open(): void }) {
  const [{ sports }, legs, { step }] = [useSportsWords(), slip.draft.legs.value, slip];
  if (step === "pick") {
    return null;
  }
  const summary = {
    wait: sports.sending,
    closed: sports.suspended,
    accept: sports.oddsChanged,
    place: `${sports.odds} ${oddsText(...legs.map((leg) => leg.odds))}`,
  };
  return (
    <div class="dock">
      <PickNote slip={slip} />
      <button type="button" class="primary" data-step={step} onClick={open}>
        <Icon name="slip" />
        {sports.slip}
        <span class="count">{legs.length}</span>
        <span class="summary">{summary[step]}</span>
      </button>
    </div>
  );
}
