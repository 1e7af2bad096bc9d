import type { Stage } from "../stage/stage";
import { useWords } from "../text";
import { Picture } from "./Picture";

const picturesShown = 3;

/** What each symbol won, and how. It explains the sums that no line can be traced for. */
export function WinBreakdown({ stage }: { stage: Stage }) {
  const [words, items, lit] = [useWords(), stage.breakdown.value, stage.lit.value];
  if (items.length === 0) {
    return null;
  }
  // A picture and its frame are about as wide as four characters.
  const characters = items.reduce((sum, item) => sum + words.money(item.paid).length + (item.multiplier ? 8 : 4), 0);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long row scrolls
    <ul class="tally" tabIndex={0} aria-label={words.win} style={{ "--characters": characters }}>
      {items.map((item, i) => (
        <li key={i} data-lit={lit && lit === item}>
          {item.symbols.slice(0, picturesShown).map((symbol) => (
            <Picture key={symbol} theme={stage.theme} symbol={symbol} />
          ))}
          <small>
            {words.stage.readings[item.reading](item)}
            {item.fromRight && ` · ${words.stage.fromRight}`}
          </small>
          {item.multiplier && <b class="factor">×{item.multiplier}</b>}
          {(item.reading === "multiplier" ? words.signed : words.money)(item.paid)}
        </li>
      ))}
    </ul>
  );
}
