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
  // A picture and its frame are about as wide as four characters.
  const characters = step.wins.reduce((sum, win) => sum + words.money(paidFor(win, step)).length + 4, 0);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long row scrolls
    <ul class="tally" tabIndex={0} aria-label={words.win} style={{ "--characters": characters }}>
      {step.wins.map((win) => (
        <li key={win.symbol} data-lit={lit && lit === win}>
          <Picture theme={stage.theme} symbol={win.symbol} />
          <small>
            {win.symbol === "scatter" ? words.scatterWin(win.count) : words.waysWin(win.count, waysOf(win))}
          </small>
          {words.money(paidFor(win, step))}
        </li>
      ))}
    </ul>
  );
}
