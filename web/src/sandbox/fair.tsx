import { books, setProvablyFair } from "./books";
import { type Position, Switch } from "./switch";

const positions: Position<"ordinary" | "fair">[] = [
  { value: "ordinary", name: "Ordinary", effect: "The server draws them alone." },
  { value: "fair", name: "Provably fair", effect: "At a fixed RTP. Spin, then press Verify in the game’s history." },
];

export const FairSwitch = () => (
  <Switch
    subject="fairness"
    title="Rounds are"
    positions={positions}
    current={books.value && (books.value.provablyFair ? "fair" : "ordinary")}
    onPick={(position) => setProvablyFair(position === "fair")}
  />
);
