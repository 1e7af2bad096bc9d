import type { Cashier } from "../cashier";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";
import { IconButton } from "./Icon";

export function DepositButton({ cashier }: { cashier: Cashier }) {
  const words = useWords();
  return cashier.url ? (
    <IconButton icon="deposit" label={words.cashier.deposit} once onClick={() => cashier.visit()} />
  ) : null;
}

/** Offers the cashier to a player who came in with nothing, and waits with one who has gone there. */
export function CashierScreen({ cashier }: { cashier: Cashier }) {
  const [words, state] = [useWords(), cashier.state.value];
  if (!state) {
    return null;
  }
  const { offer, wait, outcomes, deposit, check } = words.cashier;
  const offered = state === "offered";
  const [title, body] = offered ? offer : wait;
  const close = () => cashier.close();
  return (
    <Dialog name="cashier" kind="alert" title={title} onClose={close}>
      <p>{body}</p>
      <p class="muted cashier-outcome" role="status" data-testid="cashier" data-state={state}>
        {state !== "offered" && state !== "waiting" && outcomes[state]}
      </p>
      <div class="actions cashier-actions">
        <Action label={deposit} quiet={!offered} onClick={() => cashier.visit()} />
        <Action label={check} quiet={offered} disabled={state === "checking"} onClick={() => void cashier.check()} />
        <Action label={words.close} quiet onClick={close} />
      </div>
    </Dialog>
  );
}

/** It takes no press, so play goes on beneath. The live region is always there, since a new one is often not spoken. */
export function MoneyNews({ cashier, winOnItsWay }: { cashier: Cashier; winOnItsWay?: boolean }) {
  const [words, news] = [useWords(), cashier.news.value];
  return (
    <div class="top-up-news" aria-live="polite">
      {news && (
        <p data-testid="top-up">
          {words.cashier.arrived} <b>{words.signed(news.amount)}</b>
          {!!news.repaid && (
            <small>
              {words.cashier.repaid} <b>{words.money(news.repaid)}</b>
            </small>
          )}
        </p>
      )}
      {winOnItsWay && (
        <p data-testid="win-on-its-way">
          {words.seamless.winOnItsWay} <small>{words.seamless.winMayTakeTime}</small>
        </p>
      )}
    </div>
  );
}
