import { useState } from "preact/hooks";
import { outage, setup } from "./books";
import { GameFrame, type Visit } from "./frame";
import { Launcher } from "./launcher";

export function Stage() {
  const [visit, setVisit] = useState<Visit>();
  return (
    <section class={visit ? "stage playing" : "stage"} aria-label="Casino">
      {visit ? (
        <GameFrame visit={visit} onLeave={() => setVisit(undefined)} />
      ) : setup.value ? (
        <Launcher games={setup.value.games} onLaunch={setVisit} />
      ) : (
        <p class="stage-note">{outage.value ? "Waiting for the sandbox…" : "Loading the games…"}</p>
      )}
    </section>
  );
}
