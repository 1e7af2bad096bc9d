import type { Bar, WalletKind } from "./api";
import { books, seamless, setBar, setWalletKind } from "./books";
import { player } from "./choices";
import { type Position, Switch } from "./switch";

const kinds: Position<WalletKind>[] = [
  { value: "transfer", name: "Transfer", effect: "Hands over the balance for the visit." },
  { value: "seamless", name: "Seamless", effect: "Keeps it, and hears of each bet and win." },
];

export function WalletSwitch() {
  const { walletKind, sessionKind } = books.value ?? {};
  const behind = sessionKind !== undefined && sessionKind !== walletKind;
  return (
    <Switch
      subject="wallet"
      title="The merchant’s wallet"
      positions={kinds}
      current={walletKind}
      onPick={setWalletKind}
      note={behind ? `This visit stays on the ${sessionKind} wallet. It ends a few seconds after the game closes.` : ""}
    />
  );
}

const standings: Position<Bar | "allowed">[] = [
  { value: "allowed", name: "Allowed", effect: "Can bet what they have." },
  { value: "limit_reached", name: "At a limit", effect: "Can come in, but not bet." },
  { value: "player_blocked", name: "Blocked", effect: "Cannot bet or come in. Wins are still paid." },
];

/** Only a seamless wallet is asked about each bet. */
export function BarSwitch() {
  if (!seamless.value) return null;
  return (
    <Switch
      key={player.value}
      subject="player"
      title="This player is"
      positions={standings}
      current={books.value?.account.barred ?? "allowed"}
      onPick={(standing) => setBar(standing === "allowed" ? "" : standing)}
    />
  );
}
