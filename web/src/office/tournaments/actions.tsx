import type { Tournament } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";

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
