import { createContext, type RefObject } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { StaffRequest } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { Notice, Time } from "../ui/parts";
import { Draft, type Kept } from "./draft";
import { Shelf, type Work } from "./shelf";

export const OpenDraft = createContext<Draft | undefined>(undefined);

export interface Keeper {
  draft: Draft;
  /** Fills the form in anew: from some work, or as it first was. */
  restart: (from?: Work) => void;
}

/** Keeps a form's work under a name, which must tell it from every other form. */
export function useKeeper(form: string, brief = false): Keeper {
  const [draft, setDraft] = useState(() => Draft.open(new Shelf(), form, brief));
  function restart(from?: Work) {
    draft.end();
    setDraft(new Draft(draft.shelf, form, from, brief));
  }
  return { draft, restart };
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What a control holds, in words. */
function shownIn(control: Control): string {
  if (control instanceof HTMLSelectElement) {
    return control.selectedOptions[0]?.text ?? "";
  }
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return control.checked ? "ticked" : "not ticked";
  }
  return control.value.length > 40 ? `${control.value.slice(0, 40)}…` : control.value;
}

function keptOf(control: Control, field: HTMLElement): Kept {
  const box = control instanceof HTMLInputElement && control.type === "checkbox" ? control : undefined;
  return {
    read: () => (box ? `${box.checked}` : control.value),
    write(value) {
      // So that a forgotten change is not saved along with a new one.
      const without = shownIn(control);
      if (without) {
        field.dataset.restored = `From your draft. Without it: ${without}`;
      }
      if (box) {
        box.checked = value === "true";
      } else if (!(control instanceof HTMLSelectElement) || [...control.options].some((o) => o.value === value)) {
        control.value = value;
      }
      // As if it were typed, for the parts of the form that follow this field.
      for (const type of ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    },
  };
}

/** Has the draft keep the control inside an element, unless that is for a password or a file. */
export function useKept(around: RefObject<HTMLElement | null>, name: string, wanted = true) {
  const draft = useContext(OpenDraft);
  useLayoutEffect(() => {
    const field = around.current;
    const control = field?.querySelector<Control>("input, select, textarea");
    if (wanted && field && control && control.type !== "password" && control.type !== "file") {
      return draft?.watch(name, keptOf(control, field));
    }
  }, [draft, name, wanted]);
}

/** Says that a form is not as it first was, and offers what was typed for requests that came to nothing. */
export function KeptNotices({ draft, restart }: Keeper) {
  const [sent] = useState(() => draft.shelf.all().filter((work) => work.form === draft.form && work.request));
  const unanswered = !!draft.from?.unanswered && !draft.from.request;
  return (
    <>
      {draft.from && (
        <Notice tone={unanswered ? "wait" : "plain"}>
          This has what you typed at <Time at={new Date(draft.from.at).toISOString()} />.{" "}
          {unanswered &&
            "It was sent and got no answer, so it may have been done. Send it again to make sure: a payment is made only once. To make another, discard this first. "}
          <button type="button" class="link" onClick={() => restart()}>
            Discard it
          </button>
        </Notice>
      )}
      {sent.map((work) => (
        <Rejected key={work.key} {...{ work, draft, restart }} />
      ))}
    </>
  );
}

function Rejected({ work, draft, restart }: Keeper & { work: Work }) {
  const request = useLoad<StaffRequest>(url`/requests/${work.request ?? 0}`).data;
  const [forgotten, setForgotten] = useState(false);
  // After a database restore, the number may be another request's.
  const needless = forgotten || (request && (request.status === "done" || request.key !== work.key));
  useEffect(() => {
    if (needless) {
      draft.shelf.drop(({ key }) => key === work.key);
    }
  }, [needless]);
  if (!request || needless || request.status === "waiting") {
    return null;
  }
  const { by, reason } = request.decided;
  return (
    <Notice tone="wait">
      Your request {request.id} was {by ? `rejected by ${by}` : "closed"}: “{reason}”.{" "}
      <button type="button" class="link" onClick={() => restart(work)}>
        Fill it in again
      </button>{" "}
      ·{" "}
      <button type="button" class="link" onClick={() => setForgotten(true)}>
        Forget it
      </button>
    </Notice>
  );
}
