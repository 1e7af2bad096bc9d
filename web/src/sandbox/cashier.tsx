import { useLayoutEffect, useRef } from "preact/hooks";
import { Problem, useAction } from "./action";
import { books, money, topUp, topUps } from "./books";
import { tellGame } from "./messages";

/** Adds money at the merchant. `announce` is how an open game comes to hear of it. */
export function TopUp({ verb, announce }: { verb: string; announce: () => unknown }) {
  const action = useAction("top up");
  const add = async (amount: number) => {
    await topUp(amount);
    await announce();
  };
  return (
    <>
      <div class="top-up">
        <span>{verb}</span>
        {topUps.value.map((amount) => (
          <button
            key={amount}
            type="button"
            aria-label={`${verb} ${money.value(amount)}`}
            disabled={!books.value}
            onClick={() => action.busy || action.run(() => add(amount))}
          >
            +{money.value(amount)}
          </button>
        ))}
      </div>
      <Problem text={action.problem} />
    </>
  );
}

/** Opens over a game that has asked for it, and tells that game to fetch the money. */
export function Cashier({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const deposited = () => {
    tellGame("slotd:refresh");
    dialog.current?.close();
  };
  return (
    <dialog ref={dialog} class="card cashier" aria-labelledby="cashier-title" onClose={onClose}>
      <h2 id="cashier-title">Cashier</h2>
      <TopUp verb="Pay in" announce={deposited} />
      <button type="button" onClick={() => dialog.current?.close()}>
        Back to the game
      </button>
    </dialog>
  );
}
