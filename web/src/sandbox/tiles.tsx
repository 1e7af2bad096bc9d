import type { Game, Span } from "./api";
import { money } from "./books";

/** Every game, as `/games` describes it. Pressing one puts it on show. */
export function Tiles({ games, shown, onPick }: { games: Game[]; shown: Game; onPick: (gameId: string) => void }) {
  return (
    <ul class="tiles" aria-label="Games">
      {games.map(({ gameId, name, thumbnails, jackpot }) => (
        <li key={gameId}>
          <button type="button" aria-pressed={gameId === shown.gameId} onClick={() => onPick(gameId)}>
            {thumbnails ? <img src={thumbnails.square} alt={name} /> : name}
          </button>
          {jackpot && <span data-testid="tile-jackpot">{money.value(jackpot.amount)}</span>}
        </li>
      ))}
    </ul>
  );
}

const hundredths = (figure: number) => (figure / 100).toLocaleString("en", { maximumFractionDigits: 2 });

function range({ lowest, highest }: Partial<Span> = {}, unit = "") {
  return lowest && highest && [...new Set([hundredths(lowest), hundredths(highest)])].join("–") + unit;
}

/** What is known of a game. */
export function Facts({ game }: { game: Game }) {
  const facts = [
    ["Jackpot", game.jackpot && money.value(game.jackpot.amount)],
    ["Return", range(game.rtp, "%")],
    ["Hit rate", range(game.hitRate, "%")],
    ["Volatility", range(game.volatility)],
    ["Largest win seen", game.largestWin && `${hundredths(game.largestWin)}×`],
  ].filter(([, value]) => value);
  return (
    <>
      {facts.length > 0 && (
        <dl class="game-facts">
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {game.features && <p class="features">{game.features.map((name) => name.replaceAll("_", " ")).join(" · ")}</p>}
    </>
  );
}
