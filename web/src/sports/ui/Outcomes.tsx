import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../game/ui/Icon";
import type { Price, SportEvent, SportMarket } from "../../generated/player";
import { oddsText } from "../odds";
import type { BetSlip } from "../slip/betslip";
import { useSportsWords } from "../text";

const moveShownMs = 4000;

interface Props {
  slip: BetSlip;
  event: SportEvent;
  market: SportMarket;
  most?: number;
}

/** A market's odds, each a button that puts its outcome on the slip or takes it off. */
export function Outcomes({ slip, event, market, most }: Props) {
  const outcomes = market.outcomes.slice(0, most);
  return (
    <div class="outcomes" data-columns={outcomes.length % 3 === 0 ? 3 : 2}>
      {outcomes.map(({ name, ...outcome }) => (
        <Outcome
          key={outcome.outcomeId}
          slip={slip}
          price={{
            ...outcome,
            eventId: event.eventId,
            live: event.phase === "live",
            names: { event: event.name, market: market.name, outcome: name },
          }}
        />
      ))}
    </div>
  );
}

function Outcome({ slip, price }: { slip: BetSlip; price: Price }) {
  const [{ sports }, move, picked] = [useSportsWords(), useMove(price.odds), slip.draft.has(price.outcomeId)];
  return (
    <button
      type="button"
      class="outcome"
      aria-label={price.open ? undefined : `${price.names.outcome} ${sports.suspended}`}
      aria-pressed={picked}
      aria-disabled={slip.locked || (!price.open && !picked)}
      onClick={() => slip.toggle(price)}
    >
      <span>{price.names.outcome}</span>
      {price.open ? (
        <b data-move={move} data-long={oddsText(price.odds).length > 6}>
          {oddsText(price.odds)}
        </b>
      ) : (
        <Icon name="lock" />
      )}
    </button>
  );
}

/** Which way the odds have just gone. */
function useMove(odds: number) {
  const last = useRef(odds);
  const [move, setMove] = useState<"up" | "down">();
  useEffect(() => {
    if (odds !== last.current) {
      setMove(odds > last.current ? "up" : "down");
      last.current = odds;
      const timer = setTimeout(() => setMove(undefined), moveShownMs);
      return () => clearTimeout(timer);
    }
  }, [odds]);
  return move;
}
