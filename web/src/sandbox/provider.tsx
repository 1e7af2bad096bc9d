import { useRef } from "preact/hooks";
import type { Conduct } from "./api";
import { books, setConduct } from "./books";
import { choices } from "./choices";
import { type Position, Switch } from "./switch";

const positions: Position<Conduct>[] = [
  { value: "healthy", name: "Healthy", effect: "Decides each bet at once." },
  { value: "slow", name: "Slow", effect: "Takes 2 s to decide. Bets wait, then stand." },
  { value: "silent", name: "Silent", effect: "Bets stick, and markets close in 20 s." },
  { value: "lossy", name: "Lossy", effect: "Accepts, and loses its reply. slotd asks again." },
  { value: "wrong", name: "Wrong", effect: "Gives wrong results, then corrects them." },
];

/** Out of the way of those who play slots, unless a fault has been on. */
export function ProviderSwitch() {
  const current = books.value?.provider;
  // These last, so that the card does not vanish under a press on Healthy, or while another player's books load.
  const seen = useRef({ provider: false, fault: false }).current;
  seen.provider ||= current !== undefined;
  seen.fault ||= current !== undefined && current !== "healthy";
  if (!seen.provider || (choices.value.gameId !== "sports" && !seen.fault)) return null;
  return (
    <Switch
      subject="provider"
      title="The odds provider is"
      positions={positions}
      current={current}
      onPick={setConduct}
    />
  );
}
