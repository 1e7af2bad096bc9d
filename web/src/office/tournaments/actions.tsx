import type { Tournament } from "../../generated/admin";
import { me, post, url } from "../api/client";
import { Change } from "../form/change";
import { duration } from "../format";
import { Notice } from "../ui/parts";

export const Settle = ({ tournament: t }: { tournament: Tournament }) => (
  <Change
    label="Settle now"
    needs="operator"
    primary
    title={`Settle “${t.name}” now`}
    submit="Close it and pay"
    send={async ({ reason }) => {
      await post(url`/tournaments/${t.tournamentId}/settle`, { reason });
      return "The tournament is closing.";
    }}
  >
    <p>
      It closes now, before the time that players were told.
      {!!t.graceSeconds && ` Open rounds have ${duration(t.graceSeconds)} to finish.`} Then the ranking is final, and
      its prizes are paid in full.
    </p>
    {(t.prizes[0]?.amount ?? 0) > (me.value?.approvalLimit ?? 0) && (
      <Notice tone="wait">
        Its first prize is above the approval limit, so it closes only once two people have asked within an hour.
      </Notice>
    )}
  </Change>
);

export const Cancel = ({ tournament: t }: { tournament: Tournament }) => (
  <Change
    label="Cancel tournament"
    needs="operator"
    danger
    title={`Cancel “${t.name}”`}
    submit="End it without prizes"
    dismiss="Keep it"
    send={async ({ reason }) => {
      await post(url`/tournaments/${t.tournamentId}/cancel`, { reason });
      return "The tournament is cancelled.";
    }}
  >
    <p>Nobody wins a prize. This cannot be undone.</p>
  </Change>
);
