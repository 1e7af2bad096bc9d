import type { Health } from "./api";
import { books, setHealth } from "./books";
import { type Position, Switch } from "./switch";

const positions: Position<Health>[] = [
  { value: "healthy", name: "Healthy", effect: "Answers at once. Stuck transfers heal." },
  { value: "slow", name: "Slow", effect: "Takes 2 s to answer. Transfers still land." },
  { value: "failing", name: "Failing", effect: "Moves the money, then errs. Transfers stick." },
  { value: "down", name: "Down", effect: "Hangs up, moving nothing. Transfers stick." },
];

export function HealthSwitch() {
  return (
    <Switch
      subject="merchant"
      title="The merchant is"
      positions={positions}
      current={books.value?.health}
      onPick={setHealth}
    />
  );
}
