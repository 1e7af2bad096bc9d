import { useState } from "preact/hooks";
import type { CampaignReport, Draft, StaffRequest } from "../../../generated/admin";
import { hasRole, post, url } from "../../api/client";
import { reload, useLoad } from "../../api/load";
import { newKey } from "../../form/change";
import type { Entries } from "../../form/entries";
import { ReasonField } from "../../form/fields";
import { Form } from "../../form/form";
import { outcomeOf, whyItWaits } from "../../requests/summary";
import { go } from "../../route";
import { Loaded } from "../../ui/loaded";
import { Card, Notice, Page } from "../../ui/parts";
import { announce } from "../../ui/toast";
import { examplePlan } from "./example";
import { ListsFields, readLists } from "./lists";
import { readTerms, TermsFields } from "./terms";

export const NewCampaignPage = () => (
  <Page title="A new campaign" up={["Lucky draws", "#/campaigns"]} about="It starts from a small example.">
    <Editor />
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
        <Editor of={books} />
      </Page>
    )}
  </Loaded>
);

/** A page and not a dialog, which one press of Escape would throw away. */
function Editor({ of }: { of?: CampaignReport }) {
  // A later read must not put a newer version's number on what was typed over this one.
  const [{ books, plan, key }] = useState(() => ({ books: of, plan: of?.plan ?? examplePlan(), key: newKey() }));
  const back = books ? url`#/campaigns/${books.campaignId}` : "#/campaigns";
  async function save(entries: Entries) {
    const draft: Draft = {
      merchantId: books?.merchantId ?? entries.whole("merchant"),
      campaignId: books?.campaignId,
      version: books?.version,
      plan: { ...readTerms(entries, plan), ...readLists(entries, plan) },
    };
    const request = await post<StaffRequest>("/campaigns", { key, reason: entries.text("reason"), ...draft });
    go(request.status === "done" ? back : url`#/requests/${request.id}`);
    reload();
    announce(outcomeOf(request, "The campaign is saved."));
  }
  if (!hasRole("operator")) {
    return <Notice tone="plain">Only an operator or an admin can save a campaign.</Notice>;
  }
  if (books?.status === "ended") {
    return <Notice tone="plain">It has ended, so it cannot be changed.</Notice>;
  }
  return (
    <Form submit="Save the campaign" send={save} cancel={() => go(back)}>
      <TermsFields plan={plan} books={books} />
      <ListsFields plan={plan} />
      <Card>
        <ReasonField />
        <small>{whyItWaits("campaign")}</small>
      </Card>
    </Form>
  );
}
