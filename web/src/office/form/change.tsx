import type { ComponentChildren } from "preact";
import type { Role } from "../../generated/admin";
import { hasRole } from "../api/client";
import { reload } from "../api/load";
import { route } from "../route";
import { closeDialog, openDialog } from "../ui/dialog";
import { announce } from "../ui/toast";
import type { Entries } from "./entries";
import { ReasonField } from "./fields";
import { Form } from "./form";
import { useKeeper } from "./keep";

/** What to say once a change is made, or what to show in its form's place. */
export type Outcome = string | { title: string; body: ComponentChildren };

interface Props {
  label: string;
  needs: Role;
  title: string;
  /** Tells this form's draft from others of the same title on the page. A draft for anything else is not restored. */
  about?: string | number;
  /** What is typed goes out of date within minutes. */
  brief?: boolean;
  submit: string;
  /** The button that leaves the form, where "Cancel" could be taken for the change itself. */
  dismiss?: string;
  primary?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** The key is the same each time that one piece of work is sent, even after its form was left. */
  send: (change: { entries: Entries; reason: string; key: string }) => Promise<Outcome>;
  children?: ComponentChildren;
}

/** A button, for those whose role allows it, that opens the form of one change and asks for its reason. */
export function Change(props: Props) {
  const { label, needs, title, primary, disabled } = props;
  return hasRole(needs) ? (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      disabled={disabled}
      onClick={() => {
        announce(""); // The last change's outcome could be taken for this one's.
        openDialog(title, <ChangeForm {...props} />);
      }}
    >
      {label}
    </button>
  ) : null;
}

function ChangeForm({ title, about = "", brief, submit, dismiss, danger, send, children }: Props) {
  const keeper = useKeeper(`${route.peek().parts.slice(0, 2).join("/")} ${title} ${about}`, brief);
  async function make(entries: Entries) {
    const outcome = await send({ entries, reason: entries.text("reason"), key: keeper.draft.key });
    reload();
    if (typeof outcome === "string") {
      closeDialog();
      announce(outcome);
    } else {
      openDialog(outcome.title, outcome.body);
    }
  }
  return (
    <Form submit={submit} danger={danger} keeper={keeper} send={make} cancel={closeDialog} dismiss={dismiss}>
      {children}
      <ReasonField />
    </Form>
  );
}
