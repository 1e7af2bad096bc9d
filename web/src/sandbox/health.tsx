import { useSignal } from "@preact/signals";
import { Problem, useAction } from "./action";
import type { Health } from "./api";
import { books, setHealth } from "./books";

const switches: { health: Health; name: string; effect: string }[] = [
  { health: "healthy", name: "Healthy", effect: "Answers at once. Stuck transfers heal." },
  { health: "slow", name: "Slow", effect: "Takes 2 s to answer. Transfers still land." },
  { health: "failing", name: "Failing", effect: "Moves the money, then errs. Transfers stick." },
  { health: "down", name: "Down", effect: "Hangs up, moving nothing. Transfers stick." },
];

export function HealthSwitch() {
  const action = useAction("switch the merchant");
  // Shown until the server has it, or a poll under way would flip the switch back.
  const wanted = useSignal<Health>();
  const current = wanted.value ?? books.value?.health;
  const pick = async (health: Health) => {
    wanted.value = health;
    await action.run(() => setHealth(health));
    if (wanted.value === health) wanted.value = undefined;
  };
  return (
    <section class="card">
      <h2 id="health-title">The merchant is</h2>
      <div class="switches" role="radiogroup" aria-labelledby="health-title">
        {switches.map(({ health, name, effect }) => (
          <div key={health} class="switch" data-health={health}>
            <input
              type="radio"
              name="health"
              id={health}
              checked={health === current}
              aria-describedby={`${health}-effect`}
              onChange={() => pick(health)}
            />
            <label for={health}>{name}</label>
            <span id={`${health}-effect`}>{effect}</span>
          </div>
        ))}
      </div>
      <Problem text={action.problem} />
    </section>
  );
}
