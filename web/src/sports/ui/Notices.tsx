import type { ComponentChildren } from "preact";
import { Icon, IconButton } from "../../game/ui/Icon";
import { betState } from "../betstate";
import type { Book } from "../book";
import { useSportsWords } from "../text";
import { betStory } from "../text/story";

export const Warning = ({ name, children }: { name: string; children: ComponentChildren }) => (
  <div class="warning" data-testid={name} role="status">
    <Icon name="alert" />
    <div>{children}</div>
  </div>
);

/** What holds for the whole account, for as long as it does. */
export function Warnings({ book }: { book: Book }) {
  const [words, debt] = [useSportsWords(), book.account.answer.value?.debt];
  return (
    <>
      {book.frozen && <Warning name="frozen">{words.sports.frozen}</Warning>}
      {debt && (
        <Warning name="debt">
          <strong>{words.debt.title(words.money(debt.amount))}</strong>
          {words.debt[debt.policy]}
        </Warning>
      )}
    </>
  );
}

export function Stale({ book }: { book: Book }) {
  const [words, since] = [useSportsWords(), book.staleSince.value];
  if (book.walletIsDown && book.usable) {
    return <Warning name="wallet-down">{words.sports.walletDown}</Warning>;
  }
  return since && book.usable ? <Warning name="stale">{words.sports.stale(words.timeOfDay(since))}</Warning> : null;
}

/** What has just happened. It sits below the list, so that it never moves the odds under a finger. */
export function News({ book, showBets }: { book: Book; showBets(): void }) {
  const [words, { myBets }] = [useSportsWords(), book];
  const news = myBets.news.value.find(({ betId }) => betId !== book.slip.receipt.value?.betId);
  const bet = news && myBets.latest(news);
  return (
    <div class="notices" aria-live="polite">
      <Stale book={book} />
      {bet && (
        <div class="news" data-testid="news" data-state={betState(bet)}>
          <p>
            <strong>
              {words.sports.betNumber(bet.betId)} · {words.sports.states[betState(bet)]}
            </strong>
            {betStory(bet, words, book.rules.liveDelaySeconds > 0)}
          </p>
          <button type="button" class="link" onClick={showBets}>
            {words.sports.view}
          </button>
          <IconButton icon="close" label={words.close} onClick={() => myBets.dismiss(bet)} />
        </div>
      )}
    </div>
  );
}

/** Stands in for a list that has not come, or has nothing in it. */
export function Placeholder({ loaded, failed, empty }: { loaded: boolean; failed: boolean; empty: string }) {
  const words = useSportsWords();
  return <p class="placeholder">{loaded ? empty : failed ? words.loadFailed : words.loading}</p>;
}
