import type { Health } from "./api";
import { books, seamless, setHealth } from "./books";
import { type Position, Switch } from "./switch";

const positions: Position<Health>[] = [
  { value: "healthy", name: "Healthy", effect: "Answers at once. Stuck transfers heal." },
  { value: "slow", name: "Slow", effect: "Takes 2 s to answer. Transfers still land." },
  { value: "failing", name: "Failing", effect: "Moves the money, then errs. Transfers stick." },
  { value: "down", name: "Down", effect: "Hangs up, moving nothing. Transfers stick." },
];

const seamlessPositions: Position<Health>[] = [
  { value: "healthy", name: "Healthy", effect: "Answers at once. Stuck calls heal." },
  { value: "slow", name: "Slow", effect: "Takes 2 s to answer. Spins wait for it." },
  { value: "failing", name: "Failing", effect: "Takes a bet, then errs. It is rolled back." },
  { value: "down", name: "Down", effect: "Hangs up, moving nothing. Nobody can bet." },
  { value: "late", name: "Late", effect: "Gets to a bet only after its rollback." },
];

export function HealthSwitch() {
  const current = books.value?.health;
  return (
    <Switch
      subject="merchant"
      title="The merchant is"
      positions={seamless.value || current === "late" ? seamlessPositions : positions}
      current={current}
      onPick={setHealth}
    />
  );
}
