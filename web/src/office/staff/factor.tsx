import type { ComponentChildren } from "preact";
import type { FactorState, Me } from "../../generated/admin";
import { post } from "../api/client";
import { reload } from "../api/load";
import type { Entries } from "../form/entries";
import { Form } from "../form/form";
import { closeDialog, openDialog } from "../ui/dialog";
import { Badge, Card, Facts, Notice, Page } from "../ui/parts";
import { announce } from "../ui/toast";
import { EnrolForm } from "./enrol";
import { CodeField, PasswordField, proofIn } from "./proof";
import { codesUnseenBy, postForCodes } from "./recovery";

const fewCodes = 3;

export const FactorPage = ({ member }: { member: Me }) => (
  <Page title="Your second factor" about="With one, logging in takes a code from your phone as well as your password.">
    <div class="narrow">
      <Card>
        {member.factor.enrolled && codesUnseenBy.value === member.name && (
          <Notice tone="wait">An answer was lost, so you may not have seen your recovery codes. Get new ones.</Notice>
        )}
        {member.singleSignOn && <p>You use single sign-on, so your second factor is set up at its provider.</p>}
        {!member.singleSignOn && (member.factor.enrolled ? <Enrolled {...member.factor} /> : <EnrolForm />)}
      </Card>
    </div>
  </Page>
);

const Enrolled = ({ required, recoveryCodes }: FactorState) => (
  <>
    <Facts
      of={{
        "Authenticator app": <Badge tone="good">{required ? "On, and required" : "On"}</Badge>,
        "Recovery codes left": recoveryCodes,
      }}
    />
    {recoveryCodes <= fewCodes && <Notice tone="wait">You are running out of recovery codes. Get new ones.</Notice>}
    <div class="buttons">
      <Opens label="New recovery codes" title="Get new recovery codes">
        <Form submit="Get them" send={renew} cancel={closeDialog}>
          <p>Those that you have now stop working.</p>
          <PasswordField />
          <CodeField label="Code" />
        </Form>
      </Opens>
      <Opens label="Move to a new phone" title="Replace your second factor">
        <EnrolForm replacing cancel={closeDialog} />
      </Opens>
      {!required && (
        <Opens label="Turn off" title="Turn your second factor off">
          <Form submit="Turn it off" danger send={remove} cancel={closeDialog}>
            <p>Your password alone will then log you in. This logs you out everywhere else.</p>
            <PasswordField />
            <CodeField label="Code" />
          </Form>
        </Opens>
      )}
    </div>
  </>
);

const Opens = ({ label, title, children }: { label: string; title: string; children: ComponentChildren }) => (
  <button type="button" onClick={() => openDialog(title, children)}>
    {label}
  </button>
);

const renew = (entries: Entries) => postForCodes("/factor/recovery_codes", proofIn(entries));

async function remove(entries: Entries) {
  await post("/factor/remove", proofIn(entries));
  reload();
  closeDialog();
  announce("Your second factor is off.");
}
