import { Field } from "../form/fields";
import { daysAgo } from "../format";
import { param } from "../route";

/** The days in the address, or else those from the given one until today. */
export const periodOr = (first: string) => ({ from: param("from") || first, to: param("to") || daysAgo(0) });

export const PeriodFields = () => (
  <>
    <Field label="From" name="from">
      {(control) => <input {...control} type="date" required />}
    </Field>
    <Field label="To" name="to">
      {(control) => <input {...control} type="date" required />}
    </Field>
  </>
);
