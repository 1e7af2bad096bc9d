import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { explain } from "../api/client";
import { Notice } from "../ui/parts";
import { Entries } from "./entries";

interface Props {
  submit: string;
  danger?: boolean;
  send: (entries: Entries) => Promise<void>;
  cancel?: () => void;
  dismiss?: string;
  children: ComponentChildren;
}

/** A form that is sent once at a time, and keeps what was typed when it is refused. */
export function Form({ submit, danger, send, cancel, dismiss = "Cancel", children }: Props) {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function run(form: HTMLFormElement) {
    busy.value = true;
    problem.value = "";
    try {
      await send(new Entries(form));
    } catch (error) {
      problem.value = explain(error);
    } finally {
      busy.value = false;
    }
  }
  return (
    <form
      class="form"
      aria-busy={busy.value}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy.value) {
          void run(event.currentTarget);
        }
      }}
    >
      {children}
      {problem.value && <Notice tone="bad">{problem.value}</Notice>}
      <div class="buttons">
        {cancel && (
          <button type="button" disabled={busy.value} onClick={cancel}>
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
