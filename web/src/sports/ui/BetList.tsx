import { useState } from "preact/hooks";
import type { Bet } from "../../generated/player";
import type { Book } from "../book";
import { useSportsWords } from "../text";
import { BetCard, BetSteps } from "./BetCard";
import { Placeholder } from "./Notices";

export function BetList({ book, refill }: { book: Book; refill(bet: Bet): void }) {
  const [words, account] = [useSportsWords(), book.account.answer.value];
  const [filter, setFilter] = useState<"all" | "open">("all");
  const [{ sports }, list] = [words, book.bets.answer.value?.[filter]];
  return (
    <>
      <div class="bets-bar">
        <div class="chips">
          {(["all", "open"] as const).map((name) => (
            <button type="button" key={name} aria-pressed={name === filter} onClick={() => setFilter(name)}>
              {sports[name]}
            </button>
          ))}
        </div>
        {account && (
          <p>
            {sports.atStake} <strong data-testid="at-stake">{words.money(account.atStake)}</strong>
          </p>
        )}
      </div>
      <div class="cards bets">
        {list?.items.map((bet) => (
          <BetCard key={bet.betId} bet={bet} rules={book.rules}>
            {bet.placement === "rejected" && !book.frozen && (
              <button type="button" class="link" aria-disabled={book.slip.locked} onClick={() => refill(bet)}>
                {sports.refill}
              </button>
            )}
            <BetSteps bet={bet} />
          </BetCard>
        ))}
      </div>
      {!list?.items.length && (
        <Placeholder
          loaded={!!list}
          failed={!!book.bets.error.value}
          empty={filter === "all" ? sports.noBets : sports.noOpenBets}
        />
      )}
      {list?.next && (
        <button type="button" class="secondary" onClick={() => book.showMoreBets()}>
          {words.more}
        </button>
      )}
    </>
  );
}
