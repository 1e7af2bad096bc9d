import type { ComponentChildren } from "preact";
import type { CampaignReport, Draft } from "../../generated/admin";
import { hasRole, url } from "../api/client";
import { useLoad } from "../api/load";
import { PlanCards } from "../campaigns/plan";
import { differences } from "../log/diff";
import { Differences } from "../log/page";
import { CampaignLink, MerchantLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Empty, Notice, Time } from "../ui/parts";

export const draftFacts = (
  { merchantId, currency, campaignId, plan }: Draft,
  askedAt: string,
): Record<string, ComponentChildren> => ({
  Merchant: <MerchantLink id={merchantId} />,
  Currency: currency,
  Campaign: campaignId ? <CampaignLink id={campaignId} /> : "A new one",
  Starts:
    plan.startsAt && Date.parse(plan.startsAt) > Date.parse(askedAt) ? (
      <Time at={plan.startsAt} />
    ) : (
      "At once, unless it has begun"
    ),
  Ends: <Time at={plan.endsAt} />,
});

/** The whole plan that a request asks for and, while an edit waits, what it would change. */
export const AskedPlan = ({ draft, waiting }: { draft: Draft; waiting: boolean }) => (
  <>
    {waiting && !!draft.campaignId && <Changes draft={draft} campaign={draft.campaignId} />}
    <PlanCards plan={draft.plan} currency={draft.currency} />
  </>
);

/** Leads from a request that came to nothing to the form, filled in with its plan. */
export const AskAgain = ({ id, draft: { campaignId } }: { id: number; draft: Draft }) =>
  hasRole("operator") ? (
    <a class="button primary" href={`#/campaigns/${campaignId ? `${campaignId}/edit` : "new"}?request=${id}`}>
      Edit and ask again
    </a>
  ) : null;

const Changes = ({ draft, campaign }: { draft: Draft; campaign: number }) => (
  <Card title="What would change">
    <Loaded load={useLoad<CampaignReport>(url`/campaigns/${campaign}`)}>
      {({ version, plan }) => {
        if (version !== draft.version) {
          return (
            <Notice tone="wait">
              This was made from version {draft.version}, and the campaign is now at {version}, so it cannot be
              approved.
            </Notice>
          );
        }
        const all = differences(plan, draft.plan, draft.currency);
        return all.length > 0 ? <Differences all={all} /> : <Empty>Nothing.</Empty>;
      }}
    </Loaded>
  </Card>
);
