import type { ComponentChildren } from "preact";
import type { Bet, BetOperation, SportsRules } from "../../generated/player";
import { betState, legState, wasCorrected } from "../betstate";
import { oddsText, possibleReturn } from "../odds";
import { useSportsWords } from "../text";
import { betStory, legStory, operationStory } from "../text/story";
import { OddsMove } from "./SlipLegs";

export function BetCard({ bet, rules, children }: { bet: Bet; rules: SportsRules; children?: ComponentChildren }) {
  const words = useSportsWords();
  const [{ sports }, state, odds] = [words, betState(bet), bet.legs.map((leg) => leg.odds)];
  const capped =
    possibleReturn(bet.stake, odds, bet.maxReturn).capped && (!bet.result || bet.returned === bet.maxReturn);
  return (
    <article class="card bet" data-testid="bet" data-state={state}>
      <header>
        <div>
          <strong>{sports.kind(bet.legs.length)}</strong>
          <small>
            {sports.betNumber(bet.betId)} · {words.when(bet.placedAt)}
          </small>
        </div>
        {bet.result && wasCorrected(bet) && (
          <span class="badge" data-state="review">
            {sports.corrected}
          </span>
        )}
        <span class="badge" data-testid="state">
          {sports.states[state]}
        </span>
      </header>
      <ul class="legs">
        {bet.legs.map((leg) => (
          <li key={leg.outcomeId} class="selection">
            <strong>{leg.names.outcome}</strong>
            <OddsMove from={[leg.askedOdds]} to={[leg.odds]} />
            <small>
              {leg.names.market} · {leg.names.event}
            </small>
            {bet.placement === "accepted" && leg.standing !== "undecided" && (
              <small
                class="leg-result"
                data-testid="leg-result"
                data-state={leg.standing === "unconfirmed" ? "open" : legState(leg)}
              >
                {legStory(leg, words)}
              </small>
            )}
          </li>
        ))}
      </ul>
      <dl class="sums">
        <div>
          <dt>{sports.stake}</dt>
          <dd>{words.money(bet.stake)}</dd>
        </div>
        {odds.length > 1 && (
          <div>
            <dt>{sports.odds}</dt>
            <dd>{oddsText(...odds)}</dd>
          </div>
        )}
        {state !== "rejected" && (
          <div>
            <dt>{bet.result ? sports.returned : sports.possibleReturn}</dt>
            <dd data-testid="return">{words.money(bet.result ? bet.returned : bet.possibleReturn)}</dd>
          </div>
        )}
      </dl>
      {capped && state !== "rejected" && <p class="hint">{sports.capped}</p>}
      <p class="story" data-testid="story">
        {betStory(bet, words, rules.liveDelaySeconds > 0)}
      </p>
      {bet.debt > 0 && (
        <p class="story owed" data-testid="owed">
          {sports.story.owed(words.money(bet.debt))}
        </p>
      )}
      {children}
    </article>
  );
}

/** Every step in a bet's life, with what it did to the balance and the debt. A corrected bet shows them unasked. */
export function BetSteps({ bet }: { bet: Bet }) {
  const { sports } = useSportsWords();
  return (
    <details open={wasCorrected(bet)}>
      <summary>{sports.steps}</summary>
      <ol class="steps">
        {bet.operations.map((operation) => (
          <Step key={operation.number} operation={operation} />
        ))}
      </ol>
    </details>
  );
}

function Step({ operation }: { operation: BetOperation }) {
  const [words, { wallet, debt }] = [useSportsWords(), operation];
  return (
    <li>
      <div>
        <span data-testid="step">{operationStory(operation, words)}</span>
        <small>{words.when(operation.at)}</small>
      </div>
      <div class="figures">
        {wallet !== 0 && (
          <span data-testid="step" data-gain={wallet > 0}>
            {words.signed(wallet)}
          </span>
        )}
        {debt !== 0 && (
          <small class="owed" data-testid="step">
            {words.sports.debtChange(words.signed(debt))}
          </small>
        )}
      </div>
    </li>
  );
}
