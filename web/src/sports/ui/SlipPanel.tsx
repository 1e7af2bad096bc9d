import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Cashier } from "../../game/cashier";
import { Icon } from "../../game/ui/Icon";
import type { Bet } from "../../generated/player";
import type { Book } from "../book";
import { oddsText } from "../odds";
import type { BetSlip, Problem } from "../slip/betslip";
import { useSportsWords } from "../text";
import { BetCard } from "./BetCard";
import { Stale, Warning } from "./Notices";
import { OddsMove, SlipLegs } from "./SlipLegs";

interface Props {
  book: Book;
  done(): void;
  showBets(): void;
  refill(bet: Bet): void;
}

export function SlipPanel(props: Props) {
  const { book } = props;
  const [words, { slip }] = [useSportsWords(), book];
  const [{ sports }, receipt] = [words, slip.receipt.value];
  if (receipt) {
    return <Receipt {...props} bet={book.myBets.latest(receipt)} />;
  }
  if (slip.step === "pick") {
    return (
      <div class="slip empty">
        <Icon name="slip" />
        <p>{sports.emptySlip}</p>
      </div>
    );
  }
  const [legs, possible, delay] = [slip.draft.legs.value, slip.possibleReturn, book.rules.liveDelaySeconds];
  const available = book.account.answer.value?.available;
  return (
    <div class="slip">
      <SlipLegs slip={slip} />
      <div class="slip-foot">
        <StakeField slip={slip} available={available} cashier={book.cashier} />
        <dl class="sums">
          <div>
            <dt>{sports.odds}</dt>
            <dd data-testid="total-odds">{oddsText(...legs.map((leg) => leg.offered ?? leg.odds))}</dd>
          </div>
          <div>
            <dt>{sports.possibleReturn}</dt>
            <dd data-testid="possible-return">{possible ? words.money(possible.amount) : "–"}</dd>
          </div>
        </dl>
        {possible?.capped && (
          <p class="hint" data-testid="capped">
            {sports.capped}
          </p>
        )}
        {slip.step === "place" && delay > 0 && legs.some((leg) => leg.live) && (
          <p class="hint">{sports.liveDelay(words.duration(delay))}</p>
        )}
        {/* That refusal says as much, and a phone on its side has no room for both. */}
        {slip.refusal.value?.reason !== "wallet_unavailable" && <Stale book={book} />}
        <div class="slip-action">
          <Obstacle slip={slip} />
          <MainButton slip={slip} />
        </div>
      </div>
    </div>
  );
}

const atTheField: Problem["reason"][] = [
  "empty",
  "zero",
  "unreadable",
  "ambiguous",
  "decimals",
  "insufficient_balance",
  "stake_too_high",
  "loss_limit",
  "liability_limit",
];

function StakeField({ slip, available, cashier }: { slip: BetSlip; available?: number; cashier: Cashier }) {
  const [words, id, input] = [useSportsWords(), useId(), useRef<HTMLInputElement>(null)];
  const [{ sports }, refusal, typed] = [words, slip.refusal.value, slip.stakeProblem];
  const refused = refusal && atTheField.includes(refusal.reason) ? refusal : undefined;
  // An empty field, or the 0 of 0.50, is no mistake until the button is pressed. A stake on its way may have left the balance.
  const unfinished = typed?.reason === "empty" || typed?.reason === "zero";
  const problem = refused ?? (unfinished || slip.locked ? undefined : typed);
  const most = problem?.maxStake;
  useLayoutEffect(() => refused && input.current?.focus(), [refused]);
  return (
    <>
      <label class="stake">
        <span>
          {sports.stake}
          {available !== undefined && (
            <small>
              {sports.available} {words.money(available)}
            </small>
          )}
        </span>
        <input
          ref={input}
          inputMode="decimal"
          autoComplete="off"
          maxLength={24}
          placeholder={(0).toFixed(slip.digits)}
          value={slip.draft.stake.value}
          data-long={slip.draft.stake.value.length > 9}
          readOnly={slip.locked}
          aria-invalid={!!problem}
          aria-describedby={id}
          onInput={(event) => slip.typeStake(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && slip.step === "place" && slip.press()}
        />
      </label>
      <p id={id} class="problem" role="alert" data-testid="stake-problem">
        {problem && sports.problems[problem.reason]}
        {problem?.reason === "insufficient_balance" && cashier.url && (
          <button type="button" class="link" onClick={() => cashier.visit()}>
            {words.cashier.deposit}
          </button>
        )}
        {!!most && (
          <button
            type="button"
            class="link"
            onClick={() => {
              slip.guard.raise();
              slip.setStake(most);
              input.current?.focus();
            }}
          >
            {sports.useStake(words.money(most))}
          </button>
        )}
      </p>
      <div class="quick">
        {slip.quickStakes.map((amount) => (
          <button type="button" key={amount} aria-disabled={slip.locked} onClick={() => slip.setStake(amount)}>
            {(amount / 10 ** slip.digits).toLocaleString(words.locale, { maximumFractionDigits: slip.digits })}
          </button>
        ))}
      </div>
    </>
  );
}

/** What stands between the slip and a bet, other than its stake. */
function Obstacle({ slip }: { slip: BetSlip }) {
  const [{ sports }, legs, refusal] = [useSportsWords(), slip.draft.legs.value, slip.refusal.value];
  if (slip.sender.state.value === "checking") {
    return <Warning name="checking">{sports.checkingNote}</Warning>;
  }
  if (slip.step === "closed") {
    return (
      <Warning name="closed">
        {sports.someClosed}{" "}
        <button type="button" class="link" onClick={() => slip.remove((leg) => !leg.open)}>
          {sports.removeClosed}
        </button>
      </Warning>
    );
  }
  if (slip.step === "accept") {
    return (
      <Warning name="odds-changed">
        <strong>{sports.oddsChanged}</strong>
        <OddsMove from={legs.map((leg) => leg.odds)} to={legs.map((leg) => leg.offered ?? leg.odds)} />{" "}
        {refusal && sports.nothingPlaced}
      </Warning>
    );
  }
  if (refusal && !atTheField.includes(refusal.reason)) {
    // The platform may know reasons that this page does not.
    return <Warning name="refusal">{sports.problems[refusal.reason] ?? sports.problems.error}</Warning>;
  }
  return null;
}

function MainButton({ slip }: { slip: BetSlip }) {
  const [words, { step, stake }, state] = [useSportsWords(), slip, slip.sender.state.value];
  const { sports } = words;
  const place = stake && !slip.stakeProblem ? sports.placeFor(words.money(stake)) : sports.place;
  const label = state !== "idle" ? sports[state] : step === "accept" ? sports.acceptOdds : place;
  const ready = (step === "place" || step === "accept") && !slip.guard.up.value && !slip.oddsGuard.up.value;
  return (
    <button
      type="button"
      class="primary"
      data-testid="slip-button"
      data-step={step}
      aria-disabled={!ready}
      onClick={() => slip.press()}
    >
      {step === "wait" && <span class="spinner" />}
      {label}
    </button>
  );
}

/** The bet that the slip has just become, followed while it is pending. */
function Receipt({ book, bet, done, showBets, refill }: Props & { bet: Bet }) {
  const [{ sports }, title] = [useSportsWords(), useRef<HTMLHeadingElement>(null)];
  useLayoutEffect(() => title.current?.focus(), []); // The button that had the focus has gone.
  useLayoutEffect(() => book.myBets.dismiss(bet), [bet]); // What the receipt shows is no news afterwards.
  const { placement } = bet;
  return (
    <div class="slip receipt" data-testid="receipt" data-placement={placement}>
      <div class="slip-legs" aria-live="polite">
        <h3 ref={title} tabIndex={-1}>
          {placement === "pending" ? (
            <span class="spinner" />
          ) : (
            <Icon name={placement === "accepted" ? "done" : "alert"} />
          )}
          {placement === "accepted" ? sports.placed : sports.states[placement]}
        </h3>
        <BetCard bet={bet} rules={book.rules} />
      </div>
      <div class="slip-foot">
        <button type="button" class="secondary" onClick={showBets}>
          {sports.myBets}
        </button>
        <button type="button" class="primary" onClick={placement === "rejected" ? () => refill(bet) : done}>
          {placement === "rejected" ? sports.refill : sports.done}
        </button>
      </div>
    </div>
  );
}
