import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { go, withQuery } from "../route";

interface Props {
  /** What each field holds at the present address, by its name there. */
  values: Record<string, string>;
  submit: string;
  children: ComponentChildren;
}

/** A form that puts its fields into the address's query. */
export function Filters({ values, submit, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  // Not as value attributes, which would undo the typing whenever the page refreshes; nor by a key, which drops the focus.
  useLayoutEffect(() => {
    for (const [name, value] of Object.entries(values)) {
      const field = form.current?.elements.namedItem(name);
      if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) {
        field.value = value;
      }
    }
  }, [JSON.stringify(values)]);
  return (
    <form
      ref={form}
      class="toolbar filters"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, `${value}`.trim()]);
        go(withQuery({ ...Object.fromEntries(typed), before: "" }));
      }}
    >
      {children}
      <button type="submit">{submit}</button>
    </form>
  );
}
