import type { SpinLoop } from "../../play/spinloop";
import type { Boards } from "../../promo/boards";
import { useWords } from "../../text";

/** The player's attempt at a daily board, on the main screen. Only its outcome is spoken, not each round. */
export function AttemptChip({ boards, loop, open }: { boards: Boards; loop: SpinLoop; open(): void }) {
  const [{ promo, multiple }, attempt, rules] = [useWords(), boards.current, boards.today.answer.value?.rules];
  if (!attempt || !rules) {
    return null;
  }
  const { tier, status, cost } = attempt;
  const notCounted =
    rules.gameId !== loop.rules.value.paytable.gameId
      ? promo.notCounted.game
      : (loop.bought.value ?? loop.spinPrice) < rules.leastBet && promo.notCounted.bet;
  return (
    <button type="button" class="attempt-chip" data-status={status} onClick={open}>
      <b>
        {promo.kinds[tier]} · {multiple(rules[tier].multiple)}
      </b>
      <span>{promo.rounds(cost)}</span>
      <span aria-live="polite">{status === "running" ? notCounted : promo.outcomes[status]}</span>
    </button>
  );
}
