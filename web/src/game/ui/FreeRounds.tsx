import { useLayoutEffect, useRef } from "preact/hooks";
import type { FreeGrant } from "../net/protocol";
import type { KnownGrant } from "../play/freerounds";
import type { SpinLoop } from "../play/spinloop";
import { useWords, type Words } from "../text";
import { Action, Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { Figure } from "./Session";

function showOffer(loop: SpinLoop) {
  loop.hold();
  loop.free.ask();
}

/** Counts the chosen grant down. It stands in the jackpot's place, since free rounds cannot win that. */
export function FreeRoundsCounter({ loop, grant }: { loop: SpinLoop; grant: FreeGrant }) {
  const words = useWords();
  return (
    <button type="button" class="jackpot rounds-counter" style={{ "--characters": 9 }} onClick={() => showOffer(loop)}>
      <span class="caption">{words.freeRounds.title}</span>
      <strong class="gilded" data-testid="free-left">
        {words.freeRounds.left(grant.left)}
      </strong>
      <small data-testid="free-win">{words.won(words.money(grant.win))}</small>
    </button>
  );
}

/** Leads back to the rounds that the player has put off. */
export function FreeRoundsButton({ loop }: { loop: SpinLoop }) {
  const words = useWords();
  const left = loop.free.playable.value.reduce((sum, grant) => sum + grant.left, 0);
  return left > 0 && !loop.free.chosen.value ? (
    <button
      type="button"
      class="rounds-waiting"
      aria-label={`${words.freeRounds.title} ${left}`}
      onClick={() => showOffer(loop)}
    >
      <Icon name="gift" />
      {left}
    </button>
  ) : null;
}

/** Offers free rounds, or gives their total. It waits until the round on the reels is over. */
export function FreeRoundsScreen({ loop }: { loop: SpinLoop }) {
  const question = loop.free.question.value;
  if (!question || !loop.betweenRounds || loop.autoplay.running.value) {
    return null;
  }
  const Screen = question.kind === "offer" ? Offer : Total;
  return <Screen key={question.grant.grantId} loop={loop} grant={question.grant} />;
}

function Offer({ loop: { free }, grant }: { loop: SpinLoop; grant: FreeGrant }) {
  const words = useWords();
  const text = words.freeRounds;
  const play = () => free.choose(grant.grantId);
  // Escape changes nothing: a player who was playing free goes on so.
  const close = free.chosen.value ? play : () => free.later();
  return (
    <Dialog name="free_rounds" kind="alert" title={text.offer(grant.left, grant.played > 0)} onClose={close}>
      <p>{text.terms(words.money(grant.bet))}</p>
      <p class="muted">{text.until(words.time(grant.endsAt))}</p>
      <div class="actions">
        <Action label={text.playNow} onClick={play} />
        <Action label={text.later} quiet onClick={() => free.later()} />
      </div>
    </Dialog>
  );
}

/** The ante's switch is hidden during free rounds, so the player is reminded of it. */
export const paidFromNow = ({ freeRounds, money }: Words, { modes, spinPrice }: SpinLoop) =>
  (modes.ante.value ? freeRounds.anteFromNow : freeRounds.paidFromNow)(money(spinPrice));

function Total({ loop, grant }: { loop: SpinLoop; grant: KnownGrant }) {
  const words = useWords();
  const text = words.freeRounds;
  const cut = grant.status === "cancelled" || grant.status === "expired" ? grant.status : undefined;
  const figures = useRef<HTMLDListElement>(null);
  const warning = useRef<HTMLParagraphElement>(null);
  // With the focus on OK, a player who is tapping Space would go straight on to a round that costs money.
  useLayoutEffect(() => (figures.current ?? warning.current)?.focus(), []);
  const close = () => loop.free.close(grant.grantId);
  const paysNext = !loop.free.chosen.value || loop.free.chosen.value.grantId === grant.grantId;
  return (
    <Dialog
      name="free_rounds_total"
      kind="alert"
      title={text.ended[cut ?? (grant.left > 0 ? "unavailable" : "completed")]}
      onClose={close}
    >
      {!grant.forgotten && (
        <dl ref={figures} class="reality" tabIndex={-1}>
          <Figure name="free-played" label={text.played} value={`${grant.played} / ${grant.rounds}`} />
          <Figure name="free-total" label={text.totalWin} value={words.money(grant.win)} />
        </dl>
      )}
      {paysNext && (
        <p ref={warning} tabIndex={-1}>
          {paidFromNow(words, loop)}
        </p>
      )}
      <div class="actions">
        <Action label={words.ok} onClick={close} />
      </div>
    </Dialog>
  );
}
