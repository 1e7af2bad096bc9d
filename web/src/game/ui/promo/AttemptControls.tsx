import { useState } from "preact/hooks";
import type { BoardDay, Tier } from "../../../generated/player";
import { attemptsPerTier, tiers } from "../../net/competitions";
import { Denied, Refused } from "../../net/http";
import type { Boards } from "../../promo/boards";
import { useWords } from "../../text";
import { Action, Dialog } from "../Dialog";

interface Props {
  boards: Boards;
  day: BoardDay;
  tier: Tier;
  started(): void;
}

const explained = ["closed", "conflict", "forbidden"] as const;

/** Starts the player's next attempt at a tier, or says why there is none. */
export function AttemptControls({ boards, day, tier, started }: Props) {
  const { promo, linkExpired } = useWords();
  const [state, setState] = useState<"ready" | "confirming" | "starting">("ready");
  const [refusal, setRefusal] = useState<string>();
  const [standing, last] = [day.boards.find((b) => b.board === tier)?.mine, boards.attempt.value];
  const running = last?.status === "running" ? last : undefined;
  // The attempt may be newer than the day on show.
  const made = Math.max(attemptsPerTier - (standing?.attemptsLeft ?? 0), last?.tier === tier ? last.number : 0);

  const start = async () => {
    setState("starting");
    setRefusal(undefined);
    try {
      await boards.start(day.date, tier, made + 1);
      started();
    } catch (error) {
      const code = explained.find((code) => error instanceof Refused && error.code === code);
      setRefusal(error instanceof Denied ? linkExpired : promo.startRefusals[code ?? "other"]);
    }
    setState("ready");
  };
  const press = () => state === "ready" && (running ? setState("confirming") : start());
  // A dialog also reports its closing when it is taken away, by which time the start is under way.
  const keep = () => setState((now) => (now === "confirming" ? "ready" : now));

  if (!standing?.unlocked) {
    return <p class="remark">{promo.locked(promo.kinds[tiers[tiers.indexOf(tier) - 1] ?? tier])}</p>;
  }
  return (
    <>
      {running?.tier === tier && <p class="remark">{promo.underWay(running.number, running.cost)}</p>}
      <div class="attempts">
        <span class="muted">{promo.attemptsLeft(attemptsPerTier - made)}</span>
        {made < attemptsPerTier && (
          <Action label={state === "starting" ? promo.starting : promo.start} quiet={!!running} onClick={press} />
        )}
      </div>
      {refusal && (
        <p class="trouble" role="alert">
          {refusal}
        </p>
      )}
      {state === "confirming" && last && (
        <Dialog name="give_up" kind="alert" title={promo.giveUpTitle} onClose={keep}>
          <p>{promo.giveUpBody(promo.kinds[last.tier], last.cost)}</p>
          <div class="actions">
            <Action label={promo.keepAttempt} onClick={keep} />
            <Action label={promo.giveUp} quiet onClick={start} />
          </div>
        </Dialog>
      )}
    </>
  );
}
