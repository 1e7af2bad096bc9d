import { useState } from "preact/hooks";
import { outage, setup } from "./books";
import { GameFrame, type LaunchedGame } from "./frame";
import { Launcher } from "./launcher";

export function Stage() {
  const [launched, setLaunched] = useState<LaunchedGame>();
  return (
    <section class={launched ? "stage playing" : "stage"} aria-label="Casino">
      {launched ? (
        <GameFrame launched={launched} onLeave={() => setLaunched(undefined)} />
      ) : setup.value ? (
        <Launcher games={setup.value.games} onLaunch={setLaunched} />
      ) : (
        <p class="stage-note">{outage.value ? "Waiting for the sandbox…" : "Loading the games…"}</p>
      )}
    </section>
  );
}
