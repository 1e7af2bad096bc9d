import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameMath, Step, Win } from "../../generated/player";
import { isFree } from "../net/protocol";
import { ladder } from "../play/maths";
import type { Stage } from "../stage/stage";
import { useWords } from "../text";
import { WinBreakdown } from "./WinBreakdown";

const rungsShown = 6;

/** The grid's size, for the styles. */
export function shapeOf({ math }: Stage) {
  return { "--rows": math.paytable.grid.rows, "--cols": math.paytable.grid.cols };
}

/** A stage's reels, with the multipliers and the free spin counter above them. */
export function Cabinet({ stage }: { stage: Stage }) {
  const [words, glass] = [useWords(), useRef<HTMLDivElement>(null)];
  const [step, winning, freeTotal] = [stage.step.value, stage.winning.value, stage.freeTotal.value];
  useLayoutEffect(() => glass.current?.replaceChildren(stage.reels.root), [stage]);
  return (
    <div class="cabinet" data-free={freeTotal > 0} data-tallies={stage.hasBreakdown} style={shapeOf(stage)}>
      <div class="marquee">
        <Ladder
          math={stage.math}
          cascadeIndex={stage.cascadeIndex.value}
          free={freeTotal > 0 && !!step && isFree(step)}
        />
        {stage.hasBreakdown && freeTotal === 0 && <p class="ways-mark">{words.ways(stage.math.paytable.ways ?? 0)}</p>}
        {freeTotal > 0 && (
          <p class="free-counter" data-testid="free-spins">
            {words.freeCounter(step?.freeNo ?? 0, freeTotal)}
          </p>
        )}
      </div>
      <div class="window">
        <div ref={glass} class="glass" />
        {winning && <WinLines math={stage.math} wins={winning.wins} />}
        <WinBreakdown stage={stage} />
        {stage.capped.value && (
          <p class="cap-note" role="status" data-testid="capped">
            {words.capped}
          </p>
        )}
        {winning && winning.stepWin > winning.jackpotWin && <StepWin key={winning.step} step={winning} />}
      </div>
    </div>
  );
}

/** What a step pays. A multiplier is shown as the sum that it is part of, so that nobody applies it again. */
function StepWin({ step }: { step: Step }) {
  const [words, paid] = [useWords(), step.stepWin - step.jackpotWin];
  const before = step.wins.reduce((sum, { win }) => sum + win, 0);
  return (
    <p class="step-win">
      {step.multiplier > 100 && !step.capped && (
        <small>
          {words.money(before)} × {step.multiplier / 100} ={" "}
        </small>
      )}
      <strong>{words.money(paid)}</strong>
    </p>
  );
}

function Ladder({ math, cascadeIndex, free }: { math: GameMath; cascadeIndex: number; free: boolean }) {
  const words = useWords();
  const rungs = ladder(math.paytable, free);
  const current = Math.min(cascadeIndex, rungs.length - 1);
  const first = Math.max(Math.min(current - 2, rungs.length - rungsShown), 0);
  return (
    <ol class="ladder" aria-label={words.multiplier}>
      {rungs.slice(first, first + rungsShown).map((times, i) => (
        <li key={first + i} aria-current={first + i === current}>
          ×{times}
        </li>
      ))}
    </ol>
  );
}

/** Each winning line, through its winning cells. Ways and scatters have none. */
function WinLines({ math, wins }: { math: GameMath; wins: Win[] }) {
  const { rows, cols } = math.paytable.grid;
  const paths = wins
    .filter((win) => math.paylines.length > 0 && win.symbol !== "scatter")
    .map(({ cells }) =>
      cells.map(([row, col], i) => `${i ? "" : `0,${row + 0.5} `}${col + 0.5},${row + 0.5}`).join(" "),
    );
  return (
    <svg class="win-lines" viewBox={`0 0 ${cols} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
      {[...new Set(paths)].map((points) => (
        <polyline key={points} points={points} />
      ))}
    </svg>
  );
}
