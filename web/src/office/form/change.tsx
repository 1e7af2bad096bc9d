import type { ComponentChildren } from "preact";
import type { Role } from "../../generated/admin";
import { hasRole } from "../api/client";
import { reload } from "../api/load";
import { closeDialog, openDialog } from "../ui/dialog";
import { announce } from "../ui/toast";
import type { Entries } from "./entries";
import { ReasonField } from "./fields";
import { Form } from "./form";

/** What to say once a change is made, or what to show in its form's place. */
export type Outcome = string | { title: string; body: ComponentChildren };

interface Props {
  label: string;
  needs: Role;
  title: string;
  submit: string;
  /** The button that leaves the form, where "Cancel" could be taken for the change itself. */
  dismiss?: string;
  primary?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** The key is the same each time that one opened form is sent. */
  send: (change: { entries: Entries; reason: string; key: string }) => Promise<Outcome>;
  children?: ComponentChildren;
}

// Not crypto.randomUUID, which a page that is served over plain HTTP lacks.
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A button, for those whose role allows it, that opens the form of one change and asks for its reason. */
export function Change({ label, needs, title, submit, dismiss, primary, danger, disabled, send, children }: Props) {
  function open() {
    const key = newKey();
    async function make(entries: Entries) {
      const outcome = await send({ entries, reason: entries.text("reason"), key });
      reload();
      if (typeof outcome === "string") {
        closeDialog();
        announce(outcome);
      } else {
        openDialog(outcome.title, outcome.body);
      }
    }
    openDialog(
      title,
      <Form submit={submit} danger={danger} send={make} cancel={closeDialog} dismiss={dismiss}>
        {children}
        <ReasonField />
      </Form>,
    );
  }
  return hasRole(needs) ? (
    <button type="button" class={primary ? "primary" : undefined} disabled={disabled} onClick={open}>
      {label}
    </button>
  ) : null;
}
