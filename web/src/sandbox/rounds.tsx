import type { Account, Round } from "./api";
import { bookingOf, books, isStuck, isUnfinished, money, seamless } from "./books";
import { clock, NextTry, stateText, WorkflowLink } from "./transfers";

/** A seamless wallet's calls, a round to a row. */
export function Rounds() {
  const now = books.value;
  if (!now || (!seamless.value && now.rounds.length === 0)) return null;
  return (
    <section class="card" aria-labelledby="rounds-title">
      <h2>
        <span id="rounds-title">Latest bets</span> <span class="aside">and their net</span>
      </h2>
      {now.rounds.length > 0 ? (
        <ol class="transfers">
          {now.rounds.map((round) => (
            <Row key={round.bet.id} round={round} account={now.account} />
          ))}
        </ol>
      ) : (
        <p class="empty">None yet. Each spin makes a bet, and then a win or a rollback.</p>
      )}
    </section>
  );
}

function Row({ round, account }: { round: Round; account: Account }) {
  const { bet, end } = round;
  const last = end ?? bet;
  const stuck = isStuck(last);
  const error = (isUnfinished(last) && last.lastError) || bet.lastError;
  return (
    <li class={stuck ? "transfer stuck" : "transfer"} data-testid="round" data-state={stateOf(round)}>
      <p class="headline">
        <span class="sum">Bet {money.value(bet.amount)}</span>
        <span class="badge">{badgeText(round)}</span>
        <span class="amount">{signed(changeAtMerchant(round, account))}</span>
      </p>
      <p class="facts">
        <time dateTime={bet.createdAt}>{clock.format(new Date(bet.createdAt))}</time>
        {end && <span>{endText(round, account)}</span>}
        {end && end.attempts > 1 && <span>{end.attempts} attempts</span>}
        {last.workflows.map((workflow) => (
          <WorkflowLink key={workflow.id} workflow={workflow} />
        ))}
      </p>
      {error && (
        <p class="facts">
          <code>{error}</code>
        </p>
      )}
      {stuck && <NextTry transfer={last} booked={bookingOf(account, last) !== undefined} />}
    </li>
  );
}

function stateOf({ bet, end }: Round): string {
  if (!end) return bet.status === "done" ? "open" : bet.status;
  return end.status === "done" && end.kind !== "win" ? "rolled_back" : end.status;
}

function badgeText({ bet, end }: Round): string {
  if (!end) return bet.status === "done" ? "In play" : bet.status === "failed" ? "Refused" : stateText(bet);
  if (end.status === "done") return end.kind === "win" ? "Done" : "Rolled back";
  return `${end.kind === "win" ? "Win" : "Rollback"}: ${stateText(end).toLowerCase()}`;
}

function endText({ end }: Round, account: Account): string {
  if (end?.kind === "win") return `Win ${money.value(end.amount)}`;
  const booking = end && bookingOf(account, end);
  if (!booking) return "Rollback";
  return booking.change > 0 ? `Rollback gave back ${money.value(booking.change)}` : "Rollback found nothing taken";
}

/** Goes by the merchant's books. They list only its latest calls, so for an older one it goes by what slotd knows. */
function changeAtMerchant({ bet, end }: Round, account: Account): number {
  if (end?.kind !== "win" && end?.status === "done") return 0;
  const taken = bookingOf(account, bet)?.change ?? (bet.status === "done" ? -bet.amount : 0);
  const given = end && (bookingOf(account, end)?.change ?? (end.status === "done" ? end.amount : 0));
  return taken + (given ?? 0);
}

const signed = (amount: number) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + money.value(Math.abs(amount));
