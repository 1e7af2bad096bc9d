import { useSignal } from "@preact/signals";

/** What has been typed into the fields inside an element, by name. `note` is that element's onInput. */
export function useTyped() {
  const typed = useSignal<Partial<Record<string, string>>>({});
  function note({ target }: Event) {
    if (target instanceof HTMLInputElement && target.type === "text") {
      typed.value = { ...typed.value, [target.name]: target.value };
    }
  }
  return { typed: typed.value, note };
}
