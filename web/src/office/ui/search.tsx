import { useLayoutEffect, useRef } from "preact/hooks";
import { go, param, withQuery } from "../route";

interface Props {
  /** The part of the address's query that it sets. */
  name: string;
  label: string;
  submit: string;
}

export function Search({ name, label, submit }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const searched = param(name);
  // Not as a value attribute, which would undo the typing whenever the page refreshes.
  useLayoutEffect(() => {
    if (field.current) {
      field.current.value = searched;
    }
  }, [searched]);
  return (
    <search>
      <form
        class="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          go(withQuery({ [name]: `${new FormData(event.currentTarget).get(name)}`.trim(), before: "" }));
        }}
      >
        <input type="search" name={name} aria-label={label} placeholder={label} autocapitalize="off" ref={field} />
        <button type="submit">{submit}</button>
      </form>
    </search>
  );
}
