import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { amountText, currencyOf } from "../money";
import { useKept } from "./keep";
import { RemarkText, useRemarks } from "./remarks";

interface Labelled {
  label: string;
  name: string;
  hint?: ComponentChildren;
}

interface Control {
  id: string;
  name: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

export function Field({
  label,
  name,
  hint,
  children,
}: Labelled & { children: (control: Control) => ComponentChildren }) {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const remarks = useRemarks(name);
  useKept(element, name, !name.endsWith("Url")); // A merchant may treat its address as a secret.
  const described = [remarks.length > 0 && `${id}-remark`, hint && `${id}-hint`].filter(Boolean).join(" ");
  const invalid = remarks.some(({ warning }) => !warning);
  return (
    <div class="field" ref={element} data-place={name} data-label={label}>
      <label for={id}>{label}</label>
      <div class="control">
        {children({ id, name, "aria-describedby": described || undefined, "aria-invalid": invalid || undefined })}
      </div>
      <RemarkText id={`${id}-remark`} remarks={remarks} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps extends Labelled {
  initial?: string | number;
  optional?: boolean;
  placeholder?: string;
  /** Makes it a field for a number. */
  unit?: string;
  /** That of an amount. Entries reads the field in it. */
  currency?: string;
  maxLength?: number;
  readOnly?: boolean;
  autocomplete?: "username" | "current-password" | "new-password" | "one-time-code";
}

export function TextField({
  initial = "",
  optional,
  placeholder,
  unit,
  currency,
  maxLength,
  readOnly,
  autocomplete,
  ...field
}: TextProps) {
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
            readOnly={readOnly}
            inputMode={unit ? "decimal" : undefined}
            data-unit={unit}
            data-currency={currency}
            autocomplete={autocomplete ?? "off"}
            autocapitalize="off"
          />
          {unit && <span class="unit">{unit}</span>}
        </>
      )}
    </Field>
  );
}

interface AmountProps extends Omit<TextProps, "initial" | "unit"> {
  currency: string;
  initial?: number;
}

/** It is made anew for each currency, so that 500 yen cannot become 500 euros unnoticed. */
export function AmountField({ initial, currency, ...field }: AmountProps) {
  const known = currencyOf(currency);
  return (
    <TextField
      key={known?.code}
      {...field}
      unit={currency}
      currency={currency}
      initial={initial === undefined || !known ? "" : amountText(initial, currency)}
    />
  );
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

interface CheckProps extends Labelled {
  initial: boolean;
  value?: string;
  /** It confirms something, and so is never ticked from a draft. */
  confirms?: boolean;
}

export function CheckField({ label, name, hint, initial, value = name, confirms }: CheckProps) {
  const element = useRef<HTMLDivElement>(null);
  const remarks = useRemarks(name);
  useKept(element, `${name}=${value}`, !confirms);
  // Boxes that share a name leave its remarks to their group.
  const alone = value === name;
  return (
    <div class="field" ref={element} data-place={alone ? name : undefined} data-label={label}>
      <label class="check">
        <input type="checkbox" name={name} defaultValue={value} defaultChecked={initial} />
        <span>
          {label}
          {hint && <small>{hint}</small>}
        </span>
      </label>
      {alone && <RemarkText remarks={remarks} />}
    </div>
  );
}

export const ReasonField = () => (
  <TextField label="Reason" name="reason" maxLength={1000} placeholder="Why, for the audit log" />
);
