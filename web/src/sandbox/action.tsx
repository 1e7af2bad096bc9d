import { useSignal } from "@preact/signals";
import { explain } from "./api";

/** Runs what a control does, and keeps whether it is under way and why it last failed. */
export function useAction(what: string) {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function run(action: () => Promise<void>) {
    busy.value = true;
    problem.value = "";
    try {
      await action();
    } catch (error) {
      problem.value = explain(what, error);
    } finally {
      busy.value = false;
    }
  }
  return { run, busy: busy.value, problem: problem.value };
}

export function Problem({ text }: { text: string }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
