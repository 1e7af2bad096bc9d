import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Problem, useAction } from "./action";
import { api, type Game, type Language } from "./api";
import { openAccount } from "./books";
import { addPlayer, choices, choose } from "./choices";
import type { LaunchedGame } from "./frame";

const languages: [Language, string][] = [
  ["en", "English"],
  ["zh", "中文"],
];

export function Launcher({ games, onLaunch }: { games: Game[]; onLaunch: (launched: LaunchedGame) => void }) {
  const { player, players, gameId, language } = choices.value;
  const game = games.find(({ id }) => id === gameId) ?? games[0];
  const launch = useAction("start the game");
  const playButton = useRef<HTMLButtonElement>(null);
  // Also when a game closes, which would otherwise leave the keyboard nowhere.
  useEffect(() => playButton.current?.focus({ preventScroll: true }), []);

  if (!game) {
    return (
      <p class="stage-note">
        No game is listed. Add one with <code>slotd game add</code>, and reload.
      </p>
    );
  }
  const play = async () => {
    await openAccount(player);
    const { gameUrl } = await api.launch(player, game.id, language);
    onLaunch({ game, player, url: gameUrl });
  };
  return (
    <div class="launcher">
      <p class="eyebrow">Now showing</p>
      <h2>{game.name}</h2>
      <p class="pitch">Your whole balance moves into the game when you enter, and comes back when you leave.</p>
      <button
        type="button"
        class="play"
        ref={playButton}
        aria-busy={launch.busy}
        onClick={() => launch.busy || launch.run(play)}
      >
        Play
      </button>
      <Problem text={launch.problem} />
      <div class="picks">
        <Pick
          label="Player"
          value={player}
          options={players.map((name) => [name, name])}
          onPick={(player) => choose({ player })}
        />
        <NewPlayer />
        <Pick
          label="Game"
          value={game.id}
          options={games.map(({ id, name }) => [id, name])}
          onPick={(gameId) => choose({ gameId })}
        />
        <Pick label="Language" value={language} options={languages} onPick={(language) => choose({ language })} />
      </div>
    </div>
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

function NewPlayer() {
  const name = useSignal("");
  const add = (event: Event) => {
    event.preventDefault();
    addPlayer(name.value.trim());
    name.value = "";
  };
  return (
    <form class="field" onSubmit={add}>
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
        <button type="submit" disabled={!name.value.trim()}>
          Add
        </button>
      </div>
    </form>
  );
}
