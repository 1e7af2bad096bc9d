import { useEffect, useState } from "preact/hooks";
import { useWords } from "../../game/text";
import { type Theme, themeOf } from "../../game/themes";
import { Copyable } from "../../game/ui/Copyable";
import { Action } from "../../game/ui/Dialog";
import { Picture } from "../../game/ui/Picture";
import type { RecordRound } from "../../generated/player";
import type { Evidence } from "../check";
import { useText } from "../text";
import { Fact, moneyOf } from "./parts";

const screensAtOnce = 12;

/** A round as its record has it. */
export function OneRound({ round, evidence }: { round: RecordRound; evidence: Evidence }) {
  const [words, text, { record }] = [useWords(), useText(), evidence.first];
  const money = moneyOf(record, words.locale);
  const [theme, setTheme] = useState<Theme>();
  const [shown, setShown] = useState(screensAtOnce);
  useEffect(() => void evidence.paytable.text().then((json) => setTheme(themeOf(JSON.parse(json)))), [evidence]);
  return (
    <section>
      <h2>{words.round(round.roundId)}</h2>
      <dl>
        <Fact label={text.counter}>{text.place(round.counter, record.seed.rounds)}</Fact>
        <Fact label={round.free ? words.freeRounds.one : round.mode ? words.modes.cost : words.bet}>
          {money(round.bet)}
        </Fact>
        <Fact label={words.win}>{money(round.win)}</Fact>
        <Copyable name="key" label={text.key} value={round.key} />
      </dl>
      {round.steps.some(({ jackpotWin }) => jackpotWin > 0) && <p class="remark">{text.jackpotNote}</p>}
      <ol class="screens">
        {[...round.steps.slice(0, shown).entries()].map(([i, step]) => (
          <li key={i} data-testid="screen">
            <p class="muted">
              {text.screen(i + 1)}
              {step.freeNo > 0 && ` · ${words.freeCounter(step.freeNo, step.freeTotal)}`}
              {step.win > 0 && ` · ${words.won(money(step.win))}`}
            </p>
            {theme && <Grid theme={theme} grid={step.grid} />}
          </li>
        ))}
      </ol>
      {shown < round.steps.length && <Action label={words.more} quiet onClick={() => setShown(shown * 2)} />}
    </section>
  );
}

const Grid = ({ theme, grid }: { theme: Theme; grid: string[][] }) => (
  <div class="grid" data-theme={theme.name} style={{ "--cols": grid[0]?.length }}>
    {[...grid.flat().entries()].map(([i, symbol]) =>
      symbol ? <Picture key={i} {...{ theme, symbol }} /> : <span key={i} />,
    )}
  </div>
);
