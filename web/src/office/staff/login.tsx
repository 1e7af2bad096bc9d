import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Me, WaysIn } from "../../generated/admin";
import { logoutReason, me, post } from "../api/client";
import { useLoad } from "../api/load";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { Form } from "../form/form";
import { Refusal } from "../form/refusal";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/parts";
import { Gate } from "./gate";
import { CodeField, proofIn } from "./proof";
import { beginSignOn, signingOn, signOnProblem } from "./signon";

export const LogIn = () => (
  <Gate title="Log in">
    {logoutReason.value && <Notice tone="plain">{logoutReason.value}</Notice>}
    {signOnProblem.value && <Notice tone="bad">{signOnProblem.value}</Notice>}
    {signingOn.value ? <p class="empty loading">Signing you on…</p> : <Ways />}
  </Gate>
);

const Ways = () => (
  <Loaded load={useLoad<WaysIn>("/login", 60)}>
    {({ password, singleSignOn }) => (
      <>
        {singleSignOn && (
          <Form submit="Use single sign-on" send={beginSignOn}>
            {null}
          </Form>
        )}
        {singleSignOn && password && <p class="or">or</p>}
        {password && <WithPassword />}
      </>
    )}
  </Loaded>
);

function WithPassword() {
  const needsCode = useSignal(false);
  // Any later, and it could take the focus from somebody who has reached the password.
  useLayoutEffect(() => {
    document.querySelector<HTMLElement>(needsCode.value ? '[name="code"]' : "input")?.focus();
  }, [needsCode.value]);

  async function logIn(entries: Entries) {
    signOnProblem.value = "";
    try {
      me.value = await post<Me>("/login", { name: entries.text("name"), ...proofIn(entries) });
    } catch (error) {
      if (needsCode.value || !(error instanceof Refusal && error.faults.some(({ field }) => field === "code"))) {
        throw error;
      }
      needsCode.value = true;
    }
  }
  return (
    <>
      <Form submit="Log in" send={logIn}>
        <div
          onInput={() => {
            needsCode.value = false; // Another account may have no second factor.
          }}
        >
          <TextField label="Name" name="name" autocomplete="username" />
        </div>
        <TextField label="Password" name="password" autocomplete="current-password" />
        {needsCode.value && <CodeField label="Code" />}
      </Form>
      <small>
        {needsCode.value
          ? "Lost both your phone and your recovery codes? An admin can reset your second factor."
          : "Forgot your password? An admin can give you a new one."}
      </small>
    </>
  );
}
