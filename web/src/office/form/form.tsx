import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../ui/parts";
import { Entries, type Remark } from "./entries";
import { type Keeper, KeptNotices, OpenDraft } from "./keep";
import { isUnclear } from "./refusal";
import { Remarks, RemarkText } from "./remarks";

interface Props {
  submit: string;
  danger?: boolean;
  /** Without one, what was typed goes with the form. */
  keeper?: Keeper;
  send: (entries: Entries) => Promise<void>;
  cancel?: () => void;
  dismiss?: string;
  children: ComponentChildren;
}

/** A form that is sent once at a time, keeps what was typed, and shows a refusal at its field. */
export const Form = (props: Props) => (
  <OpenDraft.Provider key={props.keeper?.draft.key} value={props.keeper?.draft}>
    <OpenForm {...props} />
  </OpenDraft.Provider>
);

function OpenForm({ submit, danger, keeper, send, cancel, dismiss = "Cancel", children }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const left = useRef(false);
  const busy = useSignal(false);
  const remarks = useSignal<Remark[]>([]);
  const warned = remarks.value.some(({ warning }) => warning);
  const draft = keeper?.draft;

  useLayoutEffect(() => {
    // Or a dialog would open with the focus on the button that discards its draft, and have none after that.
    const first = element.current?.querySelector<HTMLElement>("dialog .field :is(input, select)");
    first?.toggleAttribute("autofocus", !!draft?.from);
    if (first?.closest("dialog[open]")) {
      first.focus();
    }
    return () => {
      left.current = true;
    };
  }, []);

  async function run(regardless: boolean) {
    if (busy.value || !element.current?.reportValidity()) {
      return;
    }
    const entries = new Entries(element.current, regardless);
    busy.value = true;
    remarks.value = [];
    draft?.sending();
    try {
      await send(entries);
      draft?.end();
      if (!left.current) {
        keeper?.restart();
      }
    } catch (error) {
      remarks.value = entries.remarksOn(error);
      if (!isUnclear(error) && !left.current) {
        draft?.refused();
      }
    } finally {
      busy.value = false;
    }
  }

  function changed({ target }: Event) {
    // Whoever saves regardless must have been warned of the form as it is.
    if (warned && !(target instanceof HTMLInputElement && target.name === "reason")) {
      remarks.value = [];
    }
    keep();
  }

  /** A button may change fields too, which shows only once the form has been drawn again. */
  function clicked({ target }: Event) {
    if (warned && target instanceof HTMLButtonElement && !target.closest(".notice, .buttons")) {
      setTimeout(() => {
        remarks.value = [];
      });
    }
    keep();
    setTimeout(keep);
  }

  // Not while it is sent, which may have marked the work as waiting. Nor as it is taken
  // apart, when the field with the focus reports a last change, and the others have gone.
  const keep = () => busy.value || left.current || draft?.save();

  return (
    <form
      ref={element}
      class="form"
      aria-busy={busy.value}
      onInput={changed}
      onChangeCapture={keep}
      onClickCapture={clicked}
      onSubmit={(event) => {
        event.preventDefault();
        void run(false);
      }}
    >
      {keeper && <KeptNotices {...keeper} />}
      <Remarks.Provider value={remarks.value}>{children}</Remarks.Provider>
      <RemarkText remarks={remarks.value.filter(({ name }) => !name)} />
      {warned && (
        <Notice tone="wait">
          Nothing is saved yet. Change what is marked, or{" "}
          <button type="button" class="link" onClick={() => run(true)}>
            save it anyway
          </button>
          .
        </Notice>
      )}
      <div class="buttons">
        {cancel && (
          <button
            type="button"
            disabled={busy.value}
            onClick={() => {
              draft?.cancel();
              cancel();
            }}
          >
            {dismiss}
          </button>
        )}
        <button type="submit" class={danger ? "primary danger" : "primary"} aria-disabled={busy.value}>
          {submit}
        </button>
      </div>
    </form>
  );
}
