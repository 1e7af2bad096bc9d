import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Problem, useAction } from "./action";
import { api, type Game, type Language, type Lobby } from "./api";
import { money, openAccount } from "./books";
import { addPlayer, choices, choose } from "./choices";
import type { LaunchedGame } from "./frame";
import { Facts, Tiles } from "./tiles";

const languages: [Language, string][] = [
  ["en", "English"],
  ["zh", "中文"],
];
const freeRounds = 10;

export function Launcher({ lobby, onLaunch }: { lobby: Lobby; onLaunch: (launched: LaunchedGame) => void }) {
  const { player, players, gameId, language } = choices.value;
  const games = [...lobby.games, ...(lobby.products ?? [])];
  const game = games.find((listed) => listed.gameId === gameId) ?? games[0];
  const launch = useAction("start the game");
  const playButton = useRef<HTMLButtonElement>(null);
  // Also when a game closes, which would otherwise leave the keyboard nowhere.
  useEffect(() => playButton.current?.focus({ preventScroll: true }), []);

  if (!game) {
    return (
      <p class="stage-note">
        No game is listed. Add one with <code>slotd game add</code>.
      </p>
    );
  }
  const play = async () => {
    await openAccount(player);
    const { gameUrl } = await api.launch(player, game.gameId, language);
    onLaunch({ game, player, url: gameUrl });
  };
  return (
    <div class="launcher">
      <Tiles games={games} shown={game} onPick={(gameId) => choose({ gameId })} />
      <h2>{game.thumbnails ? <img class="poster" src={game.thumbnails.wide} alt={game.name} /> : game.name}</h2>
      <div class="offers">
        <button
          type="button"
          class="play"
          ref={playButton}
          aria-busy={launch.busy}
          onClick={() => launch.busy || launch.run(play)}
        >
          Play
        </button>
        {game.demoUrl && (
          <button type="button" onClick={() => onLaunch({ game, url: `${game.demoUrl}&lang=${language}` })}>
            Demo
          </button>
        )}
        <FreeRounds key={`${game.gameId} ${player}`} game={game} player={player} />
      </div>
      <Problem text={launch.problem} />
      <Facts game={game} />
      <div class="picks">
        <Pick
          label="Player"
          value={player}
          options={players.map((name) => [name, name])}
          onPick={(player) => choose({ player })}
        />
        <Pick label="Language" value={language} options={languages} onPick={(language) => choose({ language })} />
        <NewPlayer currencies={lobby.currencies} />
      </div>
    </div>
  );
}

function FreeRounds({ game, player }: { game: Game; player: string }) {
  const [action, given] = [useAction("give free rounds"), useSignal(0)];
  const bet = game.betLevels?.[0];
  if (!bet) return null;
  const give = async () => {
    await openAccount(player);
    await api.giveFreeRounds(player, game.gameId, freeRounds, bet);
    given.value += freeRounds;
  };
  return (
    <>
      <button type="button" aria-busy={action.busy} onClick={() => action.busy || action.run(give)}>
        Give {freeRounds} free rounds
      </button>
      <p role="status">{given.value > 0 && `Gave ${given.value} free rounds at ${money.value(bet)}. Press Play.`}</p>
      <Problem text={action.problem} />
    </>
  );
}

interface PickProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, text: string][];
  onPick: (value: Value) => void;
}

function Pick<Value extends string>({ label, value, options, onPick }: PickProps<Value>) {
  const id = `pick-${label.toLowerCase()}`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

function NewPlayer({ currencies }: { currencies: string[] }) {
  const [name, currency, action] = [useSignal(""), useSignal(currencies[0] ?? ""), useAction("add the player")];
  const add = async () => {
    const added = name.value.trim();
    await openAccount(added, currency.value);
    addPlayer(added);
    name.value = "";
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!action.busy) void action.run(add);
  };
  return (
    <form class="field new-player" onSubmit={submit}>
      <label for="new-player">New player</label>
      <div class="joined">
        <input
          id="new-player"
          placeholder="Name"
          maxLength={64}
          autocomplete="off"
          value={name.value}
          onInput={(event) => {
            name.value = event.currentTarget.value;
          }}
        />
        <select
          aria-label="Currency"
          value={currency.value}
          onChange={(event) => {
            currency.value = event.currentTarget.value;
          }}
        >
          {currencies.map((code) => (
            <option key={code}>{code}</option>
          ))}
        </select>
        <button type="submit" disabled={!name.value.trim()}>
          Add
        </button>
      </div>
      <Problem text={action.problem} />
    </form>
  );
}
