import type { CampaignPlan, CampaignReport } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { TextField, TimeField } from "../../form/fields";
import { moment } from "../../format";
import { type Audience, audienceHint, CurrencyField, MerchantField } from "../../promotions/fields";
import { Card } from "../../ui/parts";

const toMinute = (at?: string) => (at ? new Date(at).toISOString().slice(0, 16) : "");

/** The field has no seconds, so a time that was left alone is kept as it was. */
const readTime = (entries: Entries, name: string, was: string) =>
  entries.text(name) === toMinute(was) ? was : entries.time(name);

function readStart(entries: Entries, was?: string) {
  if (!entries.has("startsAt")) {
    return was;
  }
  return entries.text("startsAt") ? readTime(entries, "startsAt", was ?? "") : undefined;
}

export const readTerms = (entries: Entries, was: CampaignPlan) => ({
  name: entries.exact("name"),
  startsAt: readStart(entries, was.startsAt),
  endsAt: readTime(entries, "endsAt", was.endsAt),
  quota: { daily: entries.whole("daily"), monthly: entries.whole("monthly"), total: entries.whole("total") },
  freeDaily: entries.whole("freeDaily"),
});

export function TermsFields({
  plan,
  books,
  audience,
}: {
  plan: CampaignPlan;
  books?: CampaignReport;
  audience: Audience;
}) {
  const begun = books && Date.parse(books.startsAt) <= Date.now();
  return (
    <div class="halves">
      <Card title="Campaign">
        <div class={books ? undefined : "pair roomy"}>
          {!books && <MerchantField audience={audience} />}
          <TextField label="Name" name="name" initial={plan.name} maxLength={64} placeholder="As players will see it" />
        </div>
        {!books && <CurrencyField audience={audience} hint={audienceHint} />}
        <div class="pair roomy">
          {!begun && (
            <TimeField
              label="Starts (UTC)"
              name="startsAt"
              initial={toMinute(plan.startsAt)}
              optional
              hint="Leave it empty to start at once."
            />
          )}
          <TimeField
            label="Ends (UTC)"
            name="endsAt"
            initial={toMinute(plan.endsAt)}
            hint={begun ? `It began at ${moment(books.startsAt)}.` : "Within five years."}
          />
        </div>
      </Card>
      <Card title="Draws for each player">
        <div class="pair">
          <TextField label="Most in a day" name="daily" initial={plan.quota.daily} />
          <TextField label="Of those, free" name="freeDaily" initial={plan.freeDaily} />
        </div>
        <div class="pair">
          <TextField
            label="Most in a month"
            name="monthly"
            initial={plan.quota.monthly}
            optional
            placeholder="No limit"
          />
          <TextField label="Most in all" name="total" initial={plan.quota.total} optional placeholder="No limit" />
        </div>
      </Card>
    </div>
  );
}
