import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Paytable, Step, Win } from "../../generated/player";
import { isFree, isMultiplied } from "../net/protocol";
import { hasDrawnHeights, rulesIn } from "../play/spinrules";
import { readingOf } from "../play/tally";
import { heightOf } from "../stage/screen";
import type { Stage } from "../stage/stage";
import { useWords } from "../text";
import { Marquee } from "./Marquee";
import { WinBreakdown } from "./WinBreakdown";

/** The grid's size, for the styles. */
export function shapeOf({ math }: Stage) {
  return { "--rows": math.paytable.grid.rows, "--cols": math.paytable.grid.cols };
}

/** A stage's reels, with what is shown above and over them. */
export function Cabinet({ stage }: { stage: Stage }) {
  const [words, glass, { paytable }] = [useWords(), useRef<HTMLDivElement>(null), stage.math];
  const [step, winning, prizes] = [stage.step.value, stage.winning.value, stage.prizes.value];
  const traced = stage.lit.value?.wins ?? winning?.wins;
  useLayoutEffect(() => glass.current?.replaceChildren(stage.reels.root), [stage]);
  return (
    <div
      class="cabinet"
      data-free={stage.freeTotal.value > 0}
      data-tallies={stage.hasBreakdown}
      data-heights={hasDrawnHeights(paytable)}
      style={shapeOf(stage)}
    >
      <Marquee stage={stage} />
      <div class="window">
        <div ref={glass} class="glass" />
        {step && traced && <WinLines paytable={paytable} step={step} wins={traced} />}
        {prizes && <Prizes prizes={prizes} />}
        <WinBreakdown stage={stage} />
        {stage.capped.value && (
          <p class="cap-note" role="status" data-testid="capped">
            {words.capped}
          </p>
        )}
        {winning && winning.stepWin > winning.jackpotWin && <StepWin key={winning.step} stage={stage} step={winning} />}
      </div>
    </div>
  );
}

/** What a step pays. A multiplier is shown as the sum that it is part of, so that nobody applies it again. */
function StepWin({ stage, step }: { stage: Stage; step: Step }) {
  const [words, paid] = [useWords(), step.stepWin - step.jackpotWin];
  const sum = step.wins.reduce((sum, { win }) => sum + win, 0);
  // Multiplier symbols pay what they add to a spin, whose own wins have been paid already.
  const ofSpin = isMultiplied(step) && !step.capped ? step.wins[0]?.multiplier : undefined;
  const [before, factor] = ofSpin ? [sum / (ofSpin - 1), ofSpin] : [sum, step.capped ? 1 : step.multiplier / 100];
  const [working, result] = [`${words.money(before)} × ${factor} = `, words.money(ofSpin ? before + paid : paid)];
  // A cascade leaves no time to show the tally after the sum, so the sum makes way for it.
  const cascades = stage.hasBreakdown && !!rulesIn(stage.math.paytable, isFree(step)).cascade?.enabled;
  return (
    <p
      class="step-win"
      data-over={!stage.prizes.value && (cascades || isMultiplied(step))}
      data-whole-spin={isMultiplied(step)}
      style={{ "--characters": result.length + (factor > 1 ? working.length * 0.68 : 0) }}
    >
      {factor > 1 && <small>{working}</small>}
      <strong>{result}</strong>
    </p>
  );
}

/** A bonus. Its prizes were drawn with the round, so it does not pretend that the player picks them. */
function Prizes({ prizes }: { prizes: number[] }) {
  const words = useWords();
  return (
    <div class="prizes" data-testid="prizes" style={{ "--count": prizes.length }}>
      <strong class="gilded">{words.stage.bonus}</strong>
      <ol>
        {prizes.map((prize, i) => (
          <li key={i}>{(prizes.length > 12 ? words.shortMoney : words.money)(prize)}</li>
        ))}
      </ol>
    </div>
  );
}

/** Each winning line, through its winning cells, from the side on which it starts. Other wins have none. */
function WinLines({ paytable, step, wins }: { paytable: Paytable; step: Step; wins: Win[] }) {
  const { rows, cols } = paytable.grid;
  const y = ([row, col]: Cell) => ((row + 0.5) * rows) / heightOf(step, col);
  const paths = wins
    .filter((win) => ["line", "onLine"].includes(readingOf(paytable, win)))
    .map(({ cells }) =>
      cells
        .flatMap((cell) => {
          const fromRight = cell[1] === cols - 1 && cells[0]?.[1] !== 0;
          const xs = cell[1] === 0 ? [0, 0.5] : fromRight ? [cols - 0.5, cols] : [cell[1] + 0.5];
          return xs.map((x) => `${x},${y(cell)}`);
        })
        .join(" "),
    );
  return (
    <svg class="win-lines" viewBox={`0 0 ${cols} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
      {[...new Set(paths)].map((points) => (
        <polyline key={points} points={points} />
      ))}
    </svg>
  );
}
