import { useState } from "preact/hooks";
import type { Debt } from "../../generated/player";
import type { Link } from "../net/link";
import type { Notice } from "../play/spinloop";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";

/** Says why the player is not connected, and what they can do. */
export function LinkScreen({ link, leave }: { link: Link; leave: () => void }) {
  const [words, state] = [useWords(), link.state.value];
  if (state === "online") {
    return null;
  }
  const [title, body] = words.screens[state];
  const entering = state === "connecting" || state === "retry" || state === "in_line";
  const waiting = entering || state === "reconnecting";
  const final = state === "denied" || state === "sent_away";
  const canRetry = !entering && !final;
  const again = state === "kicked" || state === "left" ? words.playHere : words.tryAgain;
  return (
    <Dialog key={state} name={state} kind="alert" title={title}>
      {waiting && <div class="spinner" />}
      <p>{body}</p>
      {state === "retry" && <p class="muted">{words.attempt(link.retries.value)}</p>}
      {state === "in_line" && <p class="muted">{words.ahead(link.ahead.value)}</p>}
      <div class="actions">
        {canRetry && <Action label={again} onClick={() => link.takeOver()} />}
        {state !== "left" && <Action label={words.leave} quiet={!final} onClick={leave} />}
      </div>
    </Dialog>
  );
}

/** Tells a player once, as they come in, what they owed before that. It may be why they have no balance. */
export function DebtScreen({ debt, link }: { debt?: Debt; link: Link }) {
  const [words, state] = [useWords(), link.state.value];
  const [told, setTold] = useState(false);
  if (!debt || told || (state !== "online" && state !== "no_balance")) {
    return null;
  }
  // By now the deposit may have paid all of it.
  const title = words.debt[debt.policy === "recover" ? "repaying" : "title"](words.money(debt.amount));
  return (
    <Dialog name="debt" kind="alert" title={title} onClose={() => setTold(true)}>
      <p>{words.debt.cause}</p>
      <p class="muted">{words.debt[debt.policy]}</p>
      <div class="actions">
        <Action label={words.ok} onClick={() => setTold(true)} />
      </div>
    </Dialog>
  );
}

/** Says why a spin started no round. */
export function NoticeScreen({ notice, dismiss, leave }: { notice: Notice; dismiss(): void; leave(): void }) {
  const words = useWords();
  // The platform may know reasons that this page does not.
  const [title, body] = words.screens[notice.reason] ?? words.screens.error;
  return (
    <Dialog name={notice.reason} kind="alert" title={title} onClose={dismiss}>
      <p>{body}</p>
      {notice.detail && <p class="muted">{notice.detail}</p>}
      <div class="actions">
        <Action label={words.ok} onClick={dismiss} />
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
