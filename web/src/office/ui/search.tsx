import { param } from "../route";
import { Filters } from "./filters";

interface Props {
  /** The part of the address's query that it sets. */
  name: string;
  label: string;
  submit: string;
}

export const Search = ({ name, label, submit }: Props) => (
  <search>
    <Filters values={{ [name]: param(name) }} submit={submit}>
      <input type="search" name={name} aria-label={label} placeholder={label} autocapitalize="off" />
    </Filters>
  </search>
);
