import { useWords } from "../text";

export interface Reading {
  name: string;
  label: string;
  amount?: number;
  /** Makes the meter a button. */
  action?: { label: string; disabled: boolean; onClick(): void };
}

/** A phone held upright has room for about this many characters in three meters side by side. */
const oneRow = 31;

/** Amounts side by side. Each stays on one line: long ones get smaller type, and then a second row. */
export function Meters({ readings }: { readings: Reading[] }) {
  const words = useWords();
  const texts = readings.map(({ amount }) => (amount === undefined ? "–" : words.money(amount)));
  const lengths = texts.map((text) => Math.max(text.length, 7));
  const [first = 0, second = 0] = lengths;
  // The win is left out of this choice, or the rows would change in the middle of a round.
  const rows = readings.length > 2 && first + 2 * second > oneRow ? 2 : 1;
  const characters = lengths.reduce((sum, length) => sum + length);
  return (
    <dl class="meters" data-rows={rows} style={{ "--characters": characters, "--first": first }}>
      {readings.map(({ name, label, action }, i) => (
        <div key={name} class="meter" style={{ "--length": lengths[i] }}>
          <dt class="caption">{label}</dt>
          <dd data-testid={name} aria-live={action && "polite"}>
            {texts[i]}
            {action && (
              <button
                type="button"
                aria-label={action.label}
                aria-disabled={action.disabled}
                onClick={action.disabled ? undefined : action.onClick}
              />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
