import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../generated/player";
import { Denied } from "../net/http";
import { Stage } from "../stage/stage";
import { useWords } from "../text";
import { pause } from "../wait";
import { Banner } from "./Banner";
import { modeLine } from "./BetModes";
import { Cabinet } from "./Cabinet";
import { Action } from "./Dialog";
import { LoadFailure } from "./LoadFailure";
import { Meters } from "./Meters";

async function playRound(stage: Stage, replay: Replay, signal: AbortSignal) {
  for (const step of replay.steps) {
    await stage.play(step, signal);
    await pause(250, signal);
  }
  if (replay.status !== "open") {
    await stage.celebrate(signal);
  }
}

/** Plays a past round on a stage of its own, with the paytable that it was drawn under. Each viewing loads it again. */
export function Playback({ load, ifExpired }: { load(playCount: number): Promise<Replay>; ifExpired?: string }) {
  const words = useWords();
  const [shown, setShown] = useState<{ replay: Replay; stage: Stage }>();
  const [state, setState] = useState<"playing" | "over" | "failed" | "expired">("playing");
  const [playCount, setPlayCount] = useState(0);
  useEffect(() => {
    const watching = new AbortController();
    setState("playing");
    load(playCount)
      .then((replay) => {
        const stage = new Stage(replay, words);
        setShown({ replay, stage });
        return playRound(stage, replay, watching.signal);
      })
      .then(
        () => setState("over"),
        (error) => watching.signal.aborted || setState(error instanceof Denied ? "expired" : "failed"),
      );
    return () => watching.abort();
  }, [playCount, words]);
  const playAgain = () => setPlayCount(playCount + 1);

  return (
    <div class="playback">
      {state === "failed" || state === "expired" ? (
        <LoadFailure
          expired={state === "expired"}
          says={state === "expired" ? ifExpired : undefined}
          retry={playAgain}
        />
      ) : (
        <p class="muted centred">{shown ? words.replayNote : words.loading}</p>
      )}
      {shown?.replay.mode && <p class="replay-mode">{modeLine(words, shown.replay)}</p>}
      {shown?.replay.status === "open" && <p class="replay-open">{words.replayOpen}</p>}
      {shown && (
        <div class="replay" data-theme={shown.stage.theme.name} data-state={state}>
          <span class="replay-mark">{words.replay}</span>
          <div class="floor">
            <Cabinet stage={shown.stage} />
          </div>
          <Meters
            readings={[
              { name: "replay-bet", label: shown.replay.mode ? words.modes.cost : words.bet, amount: shown.replay.bet },
              { name: "replay-win", label: words.win, amount: shown.stage.roundWin.value },
            ]}
          />
          <Banner stage={shown.stage} />
        </div>
      )}
      <div class="actions">{state === "over" && <Action label={words.replayAgain} onClick={playAgain} />}</div>
    </div>
  );
}
