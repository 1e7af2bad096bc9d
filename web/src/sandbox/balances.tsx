import { api, type Transfer } from "./api";
import { books, isStuck, isUnfinished, money, seamless } from "./books";
import { TopUp } from "./cashier";
import { player } from "./choices";

export function Balances() {
  const now = books.value;
  return (
    <section class="card" aria-labelledby="money-title">
      <h2 id="money-title">
        Money <bdi class="aside">{player.value}</bdi>
      </h2>
      <div class="flow">
        <Balance label="Merchant" testId="merchant-balance" amount={now?.account.balance} />
        <DirectionArrow transfer={now?.transfers.find(isUnfinished)} />
        <Balance label="Game wallet" testId="wallet-balance" amount={now?.walletBalance} />
      </div>
      <TopUp verb="Top up" announce={() => api.announceTopUp(player.value)} />
      <p class="hint">
        {seamless.value
          ? "Your balance stays with the merchant, which is asked for each bet and sent each win."
          : "Your whole balance moves into the game when you enter, and comes back when you leave."}
      </p>
    </section>
  );
}

function Balance({ label, testId, amount }: { label: string; testId: string; amount: number | undefined }) {
  return (
    <dl class={amount ? "balance holding" : "balance"}>
      <dt>{label}</dt>
      <dd data-testid={testId}>{amount === undefined ? "…" : money.value(amount)}</dd>
    </dl>
  );
}

/** Shows which way money is moving. The list of transfers says it in words. */
function DirectionArrow({ transfer }: { transfer: Transfer | undefined }) {
  const motion = transfer && (isStuck(transfer) ? "stuck" : "moving");
  return (
    <svg class="passage" data-motion={motion} data-kind={transfer?.kind} viewBox="0 0 24 24" aria-hidden="true">
      <path d={transfer ? "M4 12h16m-6-6 6 6-6 6" : "M5 8h14m-4-4 4 4-4 4M19 16H5m4-4-4 4 4 4"} />
    </svg>
  );
}
