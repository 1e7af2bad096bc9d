import { go, param, withQuery } from "../route";

interface Props {
  /** The part of the address's query that it sets. */
  name: string;
  label: string;
  submit: string;
}

export function Search({ name, label, submit }: Props) {
  return (
    <search>
      <form
        class="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          go(withQuery({ [name]: `${new FormData(event.currentTarget).get(name)}`.trim(), before: "" }));
        }}
      >
        <input
          type="search"
          name={name}
          aria-label={label}
          placeholder={label}
          autocapitalize="off"
          value={param(name)}
        />
        <button type="submit">{submit}</button>
      </form>
    </search>
  );
}
