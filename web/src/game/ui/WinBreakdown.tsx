import { paidFor, waysOf } from "../play/maths";
import type { Stage } from "../stage/stage";
import { useWords } from "../text";
import { Picture } from "./Picture";

/** What each symbol won. Ways have no lines to trace, so this is what explains their sum. */
export function WinBreakdown({ stage }: { stage: Stage }) {
  const [words, step, lit] = [useWords(), stage.breakdownStep.value, stage.lit.value];
  if (!step) {
    return null;
  }
  return (
    <ul class="tally">
      {step.wins.map((win) => (
        <li key={win.symbol} data-dimmed={!!lit && lit !== win}>
          <Picture theme={stage.theme} symbol={win.symbol} />
          <p>
            <small>
              {win.symbol === "scatter" ? words.scatterWin(win.count) : words.waysWin(win.count, waysOf(win))}
            </small>
            {words.money(paidFor(win, step))}
          </p>
        </li>
      ))}
    </ul>
  );
}
