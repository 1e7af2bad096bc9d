import type { Campaign } from "../../generated/admin";
import { hasRole, post, url } from "../api/client";
import { Change } from "../form/change";

/** What can be done to a campaign that has not ended. */
export function CampaignActions({ campaign: c }: { campaign: Campaign }) {
  const setStatus =
    (status: Campaign["status"], outcome: string) =>
    async ({ reason }: { reason: string }) => {
      await post(url`/campaigns/${c.campaignId}/status`, { reason, status });
      return outcome;
    };
  return (
    <>
      <Change
        label="End"
        needs="operator"
        danger
        title={`End “${c.name}”`}
        submit="End it for good"
        dismiss="Keep it"
        send={setStatus("ended", "The campaign has ended.")}
      >
        <p>Points and draws that are left lapse. Awards that were won are still delivered. This cannot be undone.</p>
      </Change>
      {c.status === "paused" ? (
        <Change
          label="Open"
          needs="operator"
          title={`Open “${c.name}”`}
          submit="Open the campaign"
          send={setStatus("open", "The campaign is no longer paused.")}
        >
          <p>Within its window, players can earn and draw again.</p>
        </Change>
      ) : (
        <Change
          label="Pause"
          needs="operator"
          title={`Pause “${c.name}”`}
          submit="Pause the campaign"
          send={setStatus("paused", "The campaign is paused.")}
        >
          <p>
            Nobody can check in, buy or draw, and events are refused. Turnover still counts, and the end does not move.
          </p>
        </Change>
      )}
      {hasRole("operator") && (
        <a class="button primary" href={url`#/campaigns/${c.campaignId}/edit`}>
          Edit
        </a>
      )}
    </>
  );
}
