import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { amountText, currency } from "../format";

interface Labelled {
  label: string;
  name: string;
  hint?: ComponentChildren;
}

interface Control {
  id: string;
  name: string;
  "aria-describedby": string | undefined;
}

export function Field(props: Labelled & { children: (control: Control) => ComponentChildren }) {
  const id = useId();
  const hintId = props.hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <div class="control">{props.children({ id, name: props.name, "aria-describedby": hintId })}</div>
      {props.hint && <small id={hintId}>{props.hint}</small>}
    </div>
  );
}

interface TextProps extends Labelled {
  initial?: string | number;
  optional?: boolean;
  placeholder?: string;
  /** Makes it a field for a number. */
  unit?: string;
  maxLength?: number;
  autocomplete?: "username" | "current-password" | "new-password";
}

export function TextField({ initial = "", optional, placeholder, unit, maxLength, autocomplete, ...field }: TextProps) {
  return (
    <Field {...field}>
      {(control) => (
        <>
          <input
            {...control}
            {...(autocomplete?.endsWith("password") ? { type: "password" } : { type: "text" })}
            defaultValue={`${initial}`}
            required={!optional}
            placeholder={placeholder}
            maxLength={maxLength}
            inputMode={unit ? "decimal" : undefined}
            autocomplete={autocomplete ?? "off"}
            autocapitalize="off"
          />
          {unit && <span class="unit">{unit}</span>}
        </>
      )}
    </Field>
  );
}

export function AmountField({ initial, ...field }: Omit<TextProps, "initial"> & { initial?: number }) {
  return <TextField {...field} unit={currency.value} initial={initial === undefined ? "" : amountText(initial)} />;
}

interface TimeProps extends Labelled {
  optional?: boolean;
  initial?: string;
  seconds?: boolean;
}

export function TimeField({ optional, initial, seconds, ...field }: TimeProps) {
  // Without a max, a browser takes a year of six digits.
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="datetime-local"
          max="9999-12-31T23:59"
          step={seconds ? 1 : undefined}
          defaultValue={initial}
          required={!optional}
        />
      )}
    </Field>
  );
}

export const LinesField = ({ initial, rows, ...field }: Labelled & { initial: string; rows: number }) => (
  <Field {...field}>
    {(control) => <textarea {...control} rows={rows} defaultValue={initial} spellcheck={false} autocapitalize="off" />}
  </Field>
);

interface SelectProps extends Labelled {
  options: (readonly [value: string, text: string])[];
  initial?: string;
  onChange?: (value: string) => void;
}

export function SelectField({ options, initial, onChange, ...field }: SelectProps) {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} onChange={(event) => onChange?.(event.currentTarget.value)}>
          {options.map(([value, text]) => (
            <option key={value} value={value} selected={value === initial}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, name, hint, initial, value }: Labelled & { initial: boolean; value?: string }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} defaultValue={value} defaultChecked={initial} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export const ReasonField = () => (
  <TextField label="Reason" name="reason" maxLength={1000} placeholder="Why, for the audit log" />
);
