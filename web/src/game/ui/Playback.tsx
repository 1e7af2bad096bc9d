import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../generated/player";
import { Stage } from "../stage/stage";
import { useWords } from "../text";
import { pause } from "../wait";
import { Banner } from "./Banner";
import { Cabinet } from "./Cabinet";
import { Meter } from "./Controls";
import { Action } from "./Dialog";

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
export function Playback({ load }: { load(playCount: number): Promise<Replay> }) {
  const words = useWords();
  const [shown, setShown] = useState<{ replay: Replay; stage: Stage }>();
  const [state, setState] = useState<"playing" | "over" | "failed">("playing");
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
        () => watching.signal.aborted || setState("failed"),
      );
    return () => watching.abort();
  }, [playCount, words]);

  return (
    <>
      <p class="muted centred">{state === "failed" ? words.loadFailed : shown ? words.replayNote : words.loading}</p>
      {shown?.replay.status === "open" && <p class="replay-open">{words.replayOpen}</p>}
      {shown && (
        <div class="replay" data-theme={shown.stage.theme.name} data-state={state}>
          <span class="replay-mark">{words.replay}</span>
          <div class="floor">
            <Cabinet stage={shown.stage} />
          </div>
          <dl class="meters">
            <Meter name="replay-bet" label={words.bet} amount={shown.replay.bet} />
            <Meter name="replay-win" label={words.win} amount={shown.stage.roundWin.value} />
          </dl>
          <Banner stage={shown.stage} />
        </div>
      )}
      <div class="actions">
        {state !== "playing" && (
          <Action
            label={state === "over" ? words.replayAgain : words.tryAgain}
            onClick={() => setPlayCount(playCount + 1)}
          />
        )}
      </div>
    </>
  );
}
