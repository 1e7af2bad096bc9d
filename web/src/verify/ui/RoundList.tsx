import { useState } from "preact/hooks";
import { wasSeen } from "../../game/fair/receipts";
import { useWords } from "../../game/text";
import { Action } from "../../game/ui/Dialog";
import { useText } from "../text";
import { Fact, moneyOf } from "./parts";
import type { Checked } from "./usecheck";

const roundsAtOnce = 25;

/** The totals and the rounds, with any that this browser did not see at the top. */
export function RoundList({ checked: { report, rounds, receipt, evidence } }: { checked: Checked }) {
  const [words, text] = [useWords(), useText()];
  const money = moneyOf(evidence.first.record, words.locale);
  const [shown, setShown] = useState(roundsAtOnce);
  const seen = ({ counter }: { counter: number }) => !receipt || wasSeen(receipt, counter);
  const unseen = rounds.filter((round) => !seen(round));
  const repeated = receipt?.surprises.find(({ expected, got }) => got < expected);
  return (
    <section>
      <h2>{words.rounds}</h2>
      <dl data-testid="totals">
        <Fact label={text.checked}>{text.place(report.checked, report.seed.rounds)}</Fact>
        <Fact label={text.bets}>{money(report.bets)}</Fact>
        <Fact label={text.wins}>{money(report.wins)}</Fact>
      </dl>
      <p class="muted">{text.jackpotNote}</p>
      {repeated && <p class="remark">{text.repeated(repeated.got)}</p>}
      {unseen.length > 0 && <p class="remark">{text.someUnseen(unseen.length)}</p>}
      {receipt && rounds.length > 0 && unseen.length === 0 && <p>{text.allSeen}</p>}
      <ul class="list">
        {[...unseen, ...rounds.filter(seen)].slice(0, shown).map((round) => (
          <li key={round.counter} data-testid="round" data-seen={seen(round)}>
            <div>
              {text.counter} {round.counter}
              <small>{words.round(round.roundId)}</small>
              {!seen(round) && <small class="refusal">{text.unseen}</small>}
            </div>
            <div class="figures">
              {words.win} {money(round.win ?? 0)}
              <small>
                {round.free ? words.freeRounds.one : round.mode ? words.modes.cost : words.bet} {money(round.bet ?? 0)}
              </small>
            </div>
          </li>
        ))}
      </ul>
      {shown < rounds.length && <Action label={words.more} quiet onClick={() => setShown(shown * 4)} />}
    </section>
  );
}
