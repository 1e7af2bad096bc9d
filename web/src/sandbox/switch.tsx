import { useSignal } from "@preact/signals";
import { Problem, useAction } from "./action";

export interface Position<Value> {
  value: Value;
  name: string;
  effect: string;
}

interface SwitchProps<Value> {
  /** What it switches, in one word. */
  subject: string;
  title: string;
  positions: Position<Value>[];
  current: Value | undefined;
  onPick: (value: Value) => Promise<void>;
  /** What the position does not say. */
  note?: string;
}

/** A card that chooses how one part of the sandbox behaves. */
export function Switch<Value extends string>({ subject, title, positions, current, onPick, note }: SwitchProps<Value>) {
  const action = useAction(`switch the ${subject}`);
  // Shown until the server has it, or a poll under way would flip the switch back.
  const wanted = useSignal<Value>();
  const pick = async (value: Value) => {
    wanted.value = value;
    await action.run(() => onPick(value));
    if (wanted.value === value) wanted.value = undefined;
  };
  return (
    <section class="card">
      <h2 id={`${subject}-title`}>{title}</h2>
      <div class="switches" role="radiogroup" aria-labelledby={`${subject}-title`}>
        {positions.map(({ value, name, effect }) => (
          <div key={value} class="switch" data-health={value}>
            <input
              type="radio"
              name={subject}
              id={`${subject}-${value}`}
              checked={value === (wanted.value ?? current)}
              aria-describedby={`${subject}-${value}-effect`}
              onChange={() => pick(value)}
            />
            <label for={`${subject}-${value}`}>{name}</label>
            <span id={`${subject}-${value}-effect`}>{effect}</span>
          </div>
        ))}
      </div>
      {note && (
        <p class="hint" role="status">
          {note}
        </p>
      )}
      <Problem text={action.problem} />
    </section>
  );
}
