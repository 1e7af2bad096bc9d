import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Debt, OpenRound, Rules } from "../../generated/player";
import type { Cashier } from "../cashier";
import type { Link } from "../net/link";
import type { Notice } from "../play/notice";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";
import { Figure } from "./Session";

/** Says why the player is not connected, and what they can do. */
export function LinkScreen({ link, leave }: { link: Link; leave: () => void }) {
  const [words, state] = [useWords(), link.state.value];
  if (state === "online") {
    return null;
  }
  const [title, body] = words.screens[state];
  const entering = state === "connecting" || state === "retry" || state === "in_line";
  const going = state === "leaving" || state === "left";
  const waiting = entering || state === "reconnecting" || state === "leaving";
  const final = state === "denied" || state === "refused" || state === "sent_away";
  const canRetry = !entering && !final && state !== "leaving";
  const again = state === "kicked" || state === "left" || state === "left_unpaid" ? words.playHere : words.tryAgain;
  return (
    <Dialog key={state} name={state} kind="alert" title={title}>
      {waiting && <div class="spinner" />}
      <p>{body}</p>
      {state === "retry" && <p class="muted">{words.attempt(link.retries.value)}</p>}
      {state === "in_line" && <p class="muted">{words.ahead(link.ahead.value)}</p>}
      <div class="actions">
        {canRetry && <Action label={again} onClick={() => link.takeOver()} />}
        {!going && <Action label={words.leave} quiet={!final} onClick={leave} />}
      </div>
    </Dialog>
  );
}

/** Stands while a seamless wallet is down, and goes by itself. */
export function WalletDownScreen({ leave }: { leave: () => void }) {
  const words = useWords();
  const [title, body] = words.screens.wallet_down;
  const text = useRef<HTMLParagraphElement>(null);
  // With the focus on Leave, a Space that was meant for Spin would end the visit.
  useLayoutEffect(() => text.current?.focus(), []);
  return (
    <Dialog name="wallet_down" kind="alert" title={title}>
      <div class="spinner" />
      <p ref={text} class="holds-focus" tabIndex={-1}>
        {body}
      </p>
      <div class="actions">
        <Action label={words.leave} quiet onClick={leave} />
      </div>
    </Dialog>
  );
}

/** What `/rules` said when the page loaded. */
export type EntryNews = Pick<Rules, "debt" | "openRounds">;

interface EntryProps {
  news: EntryNews;
  link: Link;
  /** Shown only after that, so that a player knows of a debt before they are asked to deposit. */
  children?: ComponentChildren;
}

/** Tells a player once, as they come in, what they owe and what waits in other games. It may be why they have no balance. */
export function EntryScreens({ news: { debt, openRounds }, link, children }: EntryProps) {
  const state = link.state.value;
  const [told, setTold] = useState({ debt: false, openRounds: false });
  if (state !== "online" && state !== "no_balance") {
    return null;
  }
  if (debt && !told.debt) {
    return <DebtScreen debt={debt} close={() => setTold({ ...told, debt: true })} />;
  }
  if (openRounds && !told.openRounds) {
    return <OpenRoundsScreen rounds={openRounds} close={() => setTold({ ...told, openRounds: true })} />;
  }
  return <>{children}</>;
}

function DebtScreen({ debt, close }: { debt: Debt; close(): void }) {
  const words = useWords();
  // By now the deposit may have paid all of it.
  const title = words.debt[debt.policy === "recover" ? "repaying" : "title"](words.money(debt.amount));
  return (
    <Dialog name="debt" kind="alert" title={title} onClose={close}>
      <p>{words.debt.cause}</p>
      <p class="muted">{words.debt[debt.policy]}</p>
      <div class="actions">
        <Action label={words.ok} onClick={close} />
      </div>
    </Dialog>
  );
}

function OpenRoundsScreen({ rounds, close }: { rounds: OpenRound[]; close(): void }) {
  const words = useWords();
  const [title, body] = words.openElsewhere(new Intl.ListFormat(words.locale).format(rounds.map(({ name }) => name)));
  return (
    <Dialog name="open_elsewhere" kind="alert" title={title} onClose={close}>
      <p>{body}</p>
      <div class="actions">
        <Action label={words.ok} onClick={close} />
      </div>
    </Dialog>
  );
}

interface NoticeProps {
  notice: Notice;
  balance?: number;
  cashier?: Cashier;
  dismiss(): void;
  leave(): void;
}

/** Says why a spin started no round. */
export function NoticeScreen({ notice, balance, cashier, dismiss, leave }: NoticeProps) {
  const words = useWords();
  const { reason, price } = notice;
  const ofPrice = price !== undefined && (reason === "insufficient_balance" || reason === "invalid_bet");
  // The platform may know reasons that this page does not.
  const [title, body] = ofPrice ? words.modes.refusals[reason] : (words.screens[reason] ?? words.screens.error);
  const offersCashier = notice.reason === "insufficient_balance" && !!cashier?.url;
  return (
    <Dialog name={notice.reason} kind="alert" title={title} onClose={dismiss}>
      {notice.dailyLoss && (
        <dl class="reality">
          <Figure name="loss-limit" label={words.lossLimit} value={words.money(notice.dailyLoss.limit)} />
          <Figure name="loss-left" label={words.leftToday} value={words.money(notice.dailyLoss.left)} />
        </dl>
      )}
      {ofPrice && (
        <dl class="reality">
          <Figure name="refused-price" label={words.modes.price} value={words.money(price)} />
          {reason === "insufficient_balance" && balance !== undefined && (
            <Figure name="refused-balance" label={words.balance} value={words.money(balance)} />
          )}
        </dl>
      )}
      <p>{body}</p>
      {notice.detail && <p class="muted">{notice.detail}</p>}
      <div class="actions">
        {/* OK has the focus, so that a Space that was meant for Spin opens no cashier. */}
        <Action
          label={reason === "fair_off" ? words.continuePlaying : words.ok}
          quiet={offersCashier}
          onClick={dismiss}
        />
        {offersCashier && <Action label={words.cashier.deposit} onClick={() => cashier.visit()} />}
        <Action label={words.leave} quiet onClick={leave} />
      </div>
    </Dialog>
  );
}

/** For a replay link that shows nothing. Whoever holds it may have no casino to go back to. */
export function DeadLinkScreen({ name }: { name: "replay_expired" | "replay_invalid" }) {
  const [title, body] = useWords().screens[name];
  return (
    <Dialog name={name} kind="alert" title={title}>
      <p>{body}</p>
    </Dialog>
  );
}

/** For when the game itself could not be loaded. */
export function LoadScreen({ name, action }: { name: "denied" | "gave_up" | "replay_failed"; action: () => void }) {
  const words = useWords();
  const [title, body] = words.screens[name];
  return (
    <Dialog name={name} kind="alert" title={title}>
      <p>{body}</p>
      <div class="actions">
        <Action label={name === "denied" ? words.leave : words.tryAgain} onClick={action} />
      </div>
    </Dialog>
  );
}
