import { DepositButton } from "../../game/ui/Cashier";
import { IconButton } from "../../game/ui/Icon";
import type { Book } from "../book";
import { useSportsWords } from "../text";

export function Header({ book, leave, openRules }: { book: Book; leave(): void; openRules(): void }) {
  const [words, account] = [useSportsWords(), book.account.answer.value];
  const { sports } = words;
  const onBets = book.frozen || book.view.value === "bets";
  return (
    <header class="top">
      <IconButton icon="leave" label={words.leave} onClick={leave} />
      <div class="brand">
        <h1>{sports.title}</h1>
        <span class="nickname">{book.rules.nickname}</span>
      </div>
      <nav>
        {!book.frozen && (
          <button type="button" aria-current={!onBets} onClick={() => book.show("events")}>
            {sports.events}
          </button>
        )}
        <button type="button" aria-current={onBets} onClick={() => book.show("bets")}>
          {sports.myBets} {!!account?.openBets && <span class="count">{account.openBets}</span>}
        </button>
      </nav>
      <dl class="money">
        {(["available", "reserved"] as const).map((name) => {
          const amount = account ? words.money(account[name]) : "–";
          return (
            <div key={name} data-nothing={!account?.[name]}>
              <dt>{sports[name]}</dt>
              <dd data-testid={name} data-long={amount.length > 13}>
                {amount}
              </dd>
            </div>
          );
        })}
      </dl>
      <div class="tools">
        {!book.frozen && <DepositButton cashier={book.cashier} />}
        <IconButton icon="rules" label={words.rules} onClick={openRules} />
      </div>
    </header>
  );
}
