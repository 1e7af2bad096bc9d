import type { Entries } from "../form/entries";
import { TimeField } from "../form/fields";
import type { InEvent } from "./trade";
import { Verdict } from "./verdict";

export const RollBack = (props: InEvent) =>
  props.market.outcomes.some((o) => o.ruling.standing !== "undecided") ? (
    <Verdict
      {...props}
      kind="rollback_bet_settlement"
      label="Roll back"
      submit="Roll the result back"
      done="The result is rolled back, and its payments are being reversed."
    >
      {() => (
        <p>
          Its bets are open again, and what they were paid is taken back. What a wallet lacks becomes its player's debt.
          To correct a result, give the right one instead.
        </p>
      )}
    </Verdict>
  ) : null;

function readWindow(entries: Entries) {
  const from = entries.text("from") ? entries.time("from") : undefined;
  // To the end of that second, since a bet's time is shown without its fraction.
  const until = entries.text("until") ? entries.time("until").replace(".000Z", ".999Z") : undefined;
  return from && until && until < from ? entries.refuse("until", "it must not be before the start") : { from, until };
}

const WindowFields = () => (
  <div class="pair roomy">
    <TimeField label="Bets placed from (UTC)" name="from" optional seconds />
    <TimeField label="Up to (UTC)" name="until" optional seconds />
    <small>Leave both empty for all of the market's bets.</small>
  </div>
);

export const Cancel = (props: InEvent) => (
  <Verdict
    {...props}
    kind="bet_cancel"
    label="Cancel bets"
    submit="Refund the bets"
    done="The bets are cancelled, and are being refunded."
    read={readWindow}
  >
    {() => (
      <>
        <p>
          The bets are void, whatever the result, and anything that they won is taken back. An accumulator goes on
          without this leg. Without an end, asking for this holds the market until somebody frees it.
        </p>
        <WindowFields />
      </>
    )}
  </Verdict>
);

export const UndoCancel = (props: InEvent) =>
  props.market.claims.some((claim) => claim.kind === "bet_cancel") ? (
    <Verdict
      {...props}
      kind="rollback_bet_cancel"
      label="Undo a cancel"
      submit="Undo the cancel"
      done="The cancel is undone, and its refunds are being reversed."
      read={readWindow}
    >
      {() => (
        <>
          <p>
            The bets stand again and follow the result. Their refunds are taken back, and what a wallet lacks becomes
            its player's debt.
          </p>
          <WindowFields />
        </>
      )}
    </Verdict>
  ) : null;
