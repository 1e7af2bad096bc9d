import type { Theme } from "../../themes";
import { Picture } from "../Picture";
import type { Card, Figure } from "./section";

export function Illustration({ figure, theme, paylines }: { figure: Figure; theme: Theme; paylines: number[][] }) {
  switch (figure.kind) {
    case "pays":
      return <Pays cards={figure.cards} theme={theme} />;
    case "run":
      return (
        <div class="run">
          {[...Array(figure.count).keys()].map((i) => (
            <Picture key={i} theme={theme} symbol={figure.symbol} />
          ))}
        </div>
      );
    case "lines":
      return <Lines heights={figure.heights} paylines={paylines} />;
    case "example":
      return <Example {...figure} theme={theme} />;
  }
}

/** The characters of the longest row, for which every card must have room. */
const widest = (cards: Card[]) => Math.max(0, ...cards.flatMap(({ pays }) => pays.map((row) => row.join("").length)));

const Pays = ({ cards, theme }: { cards: Card[]; theme: Theme }) => (
  <ul class="pays" style={{ "--widest": widest(cards) }}>
    {cards.map(({ id, symbols, note, pays }) => (
      <li key={id}>
        <div class="pays-symbols" data-several={symbols.length > 1}>
          {symbols.map((symbol) => (
            <Picture key={symbol} {...{ theme, symbol }} />
          ))}
        </div>
        <div class="pays-amounts">
          {note && <p>{note}</p>}
          {pays.length > 0 && (
            <dl>
              {pays.map(([count, amount]) => (
                <div key={count}>
                  <dt>{count}</dt>
                  <dd>{amount}</dd>
                </div>
              ))}
            </dl>
          )}
        </div>
      </li>
    ))}
  </ul>
);

const Example = ({ reels, symbol, caption, theme }: Extract<Figure, { kind: "example" }> & { theme: Theme }) => (
  <figure class="win-example" style={{ "--cols": reels.length }}>
    <div aria-hidden="true">
      {[...reels.entries()].flatMap(([col, reel]) =>
        [...reel.entries()].map(([row, shows]) => (
          <span key={`${row},${col}`} style={{ gridArea: `${row + 1} / ${col + 1}` }}>
            {shows && <Picture {...{ theme, symbol }} />}
          </span>
        )),
      )}
    </div>
    <figcaption>{caption}</figcaption>
  </figure>
);

function Lines({ heights, paylines }: { heights: number[]; paylines: number[][] }) {
  const cells = heights.flatMap((height, col) => Array.from({ length: height }, (_, row) => [row, col] as const));
  const viewBox = `0 0 ${heights.length} ${Math.max(...heights)}`;
  return (
    <ol class="paylines">
      {[...paylines.entries()].map(([n, line]) => (
        <li key={n}>
          <svg viewBox={viewBox} role="img" aria-label={line.map((row) => row + 1).join("-")}>
            {cells.map(([row, col]) => (
              <rect
                key={`${row},${col}`}
                x={col + 0.08}
                y={row + 0.08}
                width={0.84}
                height={0.84}
                rx={0.15}
                data-on={line[col] === row}
              />
            ))}
          </svg>
        </li>
      ))}
    </ol>
  );
}
