import type { SharedReplay } from "../../generated/player";
import type { Api } from "../net/api";
import { muted, toggleSound } from "../sound";
import { useWords } from "../text";
import { themeOf } from "../themes";
import { IconButton } from "./Icon";
import { Playback } from "./Playback";

/** What a replay link opens: one round, and nothing else of its player's. */
export function ReplayPage({ api, replay }: { api: Api; replay: SharedReplay }) {
  const [words, theme] = [useWords(), themeOf(replay.paytable)];
  // Only an open round can have changed since it was loaded.
  const load = async (playCount: number) => (playCount > 0 && replay.status === "open" ? api.sharedReplay() : replay);
  return (
    <main class="replay-page" style={{ "--backdrop": `url("${theme.backdrop}")` }}>
      <article>
        <header>
          <h1 class={theme.logo ? "" : "gilded"}>
            {theme.logo ? <img src={theme.logo} alt={replay.name} /> : replay.name}
          </h1>
          <p>
            {words.round(replay.roundId)}
            <small>{words.time(replay.at)}</small>
          </p>
          <IconButton
            icon={muted.value ? "muted" : "sound"}
            label={words.sound}
            pressed={!muted.value}
            onClick={toggleSound}
          />
        </header>
        <Playback load={load} ifExpired={words.screens.replay_expired[0]} />
      </article>
    </main>
  );
}
