import { useState } from "preact/hooks";
import { lobby, outage } from "./books";
import { GameFrame, type LaunchedGame } from "./frame";
import { Launcher } from "./launcher";

export function Stage() {
  const [launched, setLaunched] = useState<LaunchedGame>();
  return (
    <section class={launched ? "stage playing" : "stage"} aria-label="Casino">
      {launched ? (
        <GameFrame launched={launched} onLeave={() => setLaunched(undefined)} />
      ) : lobby.value ? (
        <Launcher lobby={lobby.value} onLaunch={setLaunched} />
      ) : (
        <p class="stage-note">{outage.value ? "Waiting for the sandbox…" : "Loading the games…"}</p>
      )}
    </section>
  );
}
