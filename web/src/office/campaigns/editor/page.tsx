import { useMemo, useState } from "preact/hooks";
import type { CampaignPlan, CampaignReport, Draft, StaffRequest } from "../../../generated/admin";
import { hasRole, post, url } from "../../api/client";
import { reload, useLoad } from "../../api/load";
import type { Entries } from "../../form/entries";
import { ReasonField } from "../../form/fields";
import { Form } from "../../form/form";
import { useKeeper } from "../../form/keep";
import { firstCurrency } from "../../money";
import { useAudience } from "../../promotions/fields";
import { outcomeOf, whyItWaits } from "../../requests/summary";
import { go, param } from "../../route";
import { Loaded } from "../../ui/loaded";
import { Card, Notice, Page } from "../../ui/parts";
import { announce } from "../../ui/toast";
import { examplePlan } from "./example";
import { ListsFields, readLists } from "./lists";
import { readTerms, TermsFields } from "./terms";

export const NewCampaignPage = () => (
  <Page
    title="A new campaign"
    up={["Lucky draws", "#/campaigns"]}
    about={`It starts from ${param("request") ? `request ${param("request")}` : "a small example"}.`}
  >
    <Start />
  </Page>
);

export const EditCampaignPage = ({ id }: { id: string }) => (
  <Loaded load={useLoad<CampaignReport>(url`/campaigns/${id}`)}>
    {(books) => (
      <Page
        title={`Edit “${books.name}”`}
        up={["The campaign", url`#/campaigns/${id}`]}
        about="Saving makes a new version, which the next draw uses."
      >
        <Start books={books} />
      </Page>
    )}
  </Loaded>
);

/** What the form is filled in from. */
type Basis = Pick<Draft, "plan" | "version"> & Partial<Pick<Draft, "merchantId" | "currency">>;

/** The plan to show in a currency. Amounts that were meant for another are left for the operator to give. */
function planIn(currency: string, { plan, currency: meant }: Basis): CampaignPlan {
  if (!meant) {
    return { ...plan, awards: examplePlan(currency).awards };
  }
  if (meant === currency) {
    return plan;
  }
  return {
    ...plan,
    awards: plan.awards.map((a) => ({
      ...a,
      amount: a.kind === "money" ? 0 : a.amount,
      cost: undefined,
      freeRounds: a.freeRounds && { ...a.freeRounds, bet: 0 },
    })),
    rules: plan.rules.map((r) => ({ ...r, per: undefined })),
  };
}

function Start({ books }: { books?: CampaignReport }) {
  const [opened, setOpened] = useState(0);
  if (!hasRole("operator")) {
    return <Notice tone="plain">Only an operator or an admin can save a campaign.</Notice>;
  }
  if (books?.status === "ended") {
    return <Notice tone="plain">It has ended, so it cannot be changed.</Notice>;
  }
  if (param("request")) {
    return <FromRequest key={param("request")} id={param("request")} books={books} />;
  }
  const start = books
    ? { plan: books.plan, version: books.version, currency: books.currency }
    : { plan: examplePlan(firstCurrency.value) };
  return (
    <Editor
      key={opened}
      reopen={() => setOpened(opened + 1)}
      form={`campaign ${books?.campaignId ?? "new"}`}
      books={books}
      start={start}
    />
  );
}

/** The plan of a request that came to nothing, which anybody can mend, in any browser. */
const FromRequest = ({ id, books }: { id: string; books?: CampaignReport }) => (
  <Loaded load={useLoad<StaffRequest>(url`/requests/${id}`)}>
    {({ kind, details }) =>
      kind === "campaign" && details.campaignId === books?.campaignId ? (
        <Editor form={`campaign of request ${id}`} books={books} start={details} />
      ) : (
        <Notice tone="bad">Request {id} is about something else.</Notice>
      )
    }
  </Loaded>
);

/** Fields are named by their rows, so what was typed over one plan fits another only if these are the same. */
const rowsOf = ({ awards, skus, rules, tiers, trees }: CampaignPlan) =>
  JSON.stringify([awards.map((a) => [a.code, a.kind, a.tree]), skus.map((s) => s.code), rules, tiers, trees]);

interface Props {
  form: string;
  books?: CampaignReport;
  start: Basis;
  /** Opens the form anew, which lays its draft over the latest version. */
  reopen?: () => void;
}

function Editor({ form, books, start, reopen }: Props) {
  const keeper = useKeeper(form);
  const { draft } = keeper;
  // Chosen once: a later read must not put a newer version's number on what was typed over this one.
  const chosen = useMemo(() => {
    const kept = draft.from?.basis as Basis | undefined;
    const basis = kept && rowsOf(kept.plan) !== rowsOf(start.plan) ? kept : start;
    draft.basis = basis;
    return basis;
  }, [draft]);
  const { plan, version } = chosen;
  const audience = useAudience(chosen);
  const currency = books?.currency ?? audience.currency;
  const back = books ? url`#/campaigns/${books.campaignId}` : "#/campaigns";
  async function save(entries: Entries) {
    const asked: Draft = {
      merchantId: books?.merchantId ?? entries.whole("merchant"),
      currency,
      campaignId: books?.campaignId,
      version,
      plan: { ...readTerms(entries, plan), ...readLists(entries, plan) },
    };
    const body = { key: draft.key, reason: entries.text("reason"), ...asked };
    const request = await post<StaffRequest>(entries.stopAtWarnings("/campaigns"), body);
    go(request.status === "done" ? back : url`#/requests/${request.id}`);
    reload();
    announce(outcomeOf(request, "The campaign is saved."));
  }
  return (
    <Form submit="Save the campaign" keeper={keeper} send={save} cancel={() => go(back)}>
      {books && version !== books.version && (
        <Notice tone="wait">
          This was made from version {version}, and the campaign is now at {books.version}, so it cannot be saved.{" "}
          {reopen && rowsOf(plan) === rowsOf(books.plan) ? (
            <button type="button" class="link" onClick={reopen}>
              Make my changes to that version
            </button>
          ) : (
            "Note what you changed, and start again from that version."
          )}
        </Notice>
      )}
      <TermsFields plan={plan} books={books} audience={audience} />
      <ListsFields plan={books ? plan : planIn(currency, chosen)} currency={currency} books={books} />
      <Card>
        <ReasonField />
        <small>{whyItWaits("campaign", currency)}</small>
      </Card>
    </Form>
  );
}
