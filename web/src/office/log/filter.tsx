import type { LogChoices } from "../../generated/admin";
import { useLoad } from "../api/load";
import { Field } from "../form/fields";
import { param } from "../route";
import { Filters } from "../ui/filters";
import { actionName } from "./actions";

/** The filter at the present address, by the names that the API has for it. */
export const logFilter = () => ({
  by: param("by"),
  action: param("action"),
  from: param("from"),
  to: param("to"),
  target: param("target"),
});

export function LogFilter() {
  const filter = logFilter();
  const choices = useLoad<LogChoices>("/log/choices", 60).data;
  return (
    <Filters values={filter} submit="Filter">
      <Choice label="Person" name="by" any="Anybody" among={choices?.people} text={(person) => person} />
      <Choice label="Action" name="action" any="Any action" among={choices?.actions} text={actionName} />
      <Field label="From" name="from">
        {(control) => <input {...control} type="date" />}
      </Field>
      <Field label="To" name="to">
        {(control) => <input {...control} type="date" />}
      </Field>
      <Field label="Target" name="target">
        {(control) => <input {...control} type="search" placeholder="player:7, or a transfer" autocapitalize="off" />}
      </Field>
    </Filters>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  any: string;
  among?: string[];
  text: (value: string) => string;
}

function Choice({ label, name, any, among = [], text }: ChoiceProps) {
  // The address's own is offered from the start, so that the list shows it before the others have been read.
  const values = [...new Set([param(name), ...among])].filter(Boolean).sort((a, b) => text(a).localeCompare(text(b)));
  return (
    <Field label={label} name={name}>
      {(control) => (
        <select {...control}>
          <option value="">{any}</option>
          {values.map((value) => (
            <option key={value} value={value}>
              {text(value)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
