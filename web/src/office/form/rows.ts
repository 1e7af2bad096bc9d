import { useSignal } from "@preact/signals";
import { useContext, useRef } from "preact/hooks";
import { OpenDraft } from "./keep";

interface Kept {
  /** How many the list had when its form opened. */
  had: number;
  rows: number[];
}

export type Rows = ReturnType<typeof useRows>;

/** The rows of a list in a form. Each keeps its number when others go, and the first are those that the list had. */
export function useRows(list: string, had: number) {
  const draft = useContext(OpenDraft);
  const kept = draft?.recall<Kept>(list);
  const own = Array.from({ length: had }, (_, row) => row);
  // If somebody has added a row since, it must not be taken for one that was removed.
  const rows = useSignal(kept?.had === had ? kept.rows : [...new Set([...own, ...(kept?.rows ?? [])])]);
  const made = useRef(Math.max(had - 1, ...rows.value) + 1);
  const adder = useRef<HTMLButtonElement>(null);
  function set(next: number[]) {
    rows.value = next;
    draft?.remember(list, { had, rows: next } satisfies Kept);
  }
  return {
    all: rows.value,
    /** For the button that adds one. */
    adder,
    add: () => set([...rows.value, made.current++]),
    remove(row: number) {
      set(rows.value.filter((other) => other !== row));
      adder.current?.focus({ preventScroll: true }); // The button that had the focus is going.
    },
  };
}
