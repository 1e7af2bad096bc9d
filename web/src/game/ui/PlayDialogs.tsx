import { useState } from "preact/hooks";
import type { SpinLoop } from "../play/spinloop";
import { StoredValue } from "../storage";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";

interface Props {
  loop: SpinLoop;
  close(): void;
}

export function BetDialog({ loop, close }: Props) {
  const [words, ante] = [useWords(), loop.modes.ante.value];
  const choose = (level: number) => {
    loop.chooseBet(level);
    close();
  };
  return (
    <Dialog name="bet" kind="alert" title={words.chooseBet} onClose={close}>
      <div class="levels">
        {loop.bet.levels.value.map((level) => (
          <button
            key={level}
            type="button"
            aria-pressed={level === loop.bet.amount.value}
            onClick={() => choose(level)}
          >
            {words.money(level)}
          </button>
        ))}
      </div>
      {ante && <p class="muted centred">{words.modes.anteNote(words.multiple(ante.mode.cost))}</p>}
      <div class="actions">
        <Action label={words.close} quiet onClick={close} />
      </div>
    </Dialog>
  );
}

/** Autoplay's limits as multiples of the bet, so that they still make sense at another. Zero sets none. */
const rememberedLimits = new StoredValue<{ loss: number; win: number }>(() => localStorage, "slotd:autoplay");

export function AutoplayDialog({ loop, close }: Props) {
  const [words, bet] = [useWords(), loop.nextStake];
  const freeLeft = loop.free.chosen.value?.left;
  const counts = [10, 25, 50, 100].filter((n) => !freeLeft || n < freeLeft).concat(freeLeft || []);
  const [limits, setLimits] = useState(rememberedLimits.get() ?? { loss: 0, win: 0 });
  const start = (rounds: number) => {
    rememberedLimits.set(limits);
    close();
    loop.startAutoplay({ rounds, lossLimit: limits.loss * bet || undefined, winLimit: limits.win * bet || undefined });
  };
  const limit = (name: keyof typeof limits, multiples: number[]) => (
    <label class="limit">
      {words.autoplayLimits[name]}
      <select
        name={name}
        value={limits[name]}
        onChange={(event) => setLimits({ ...limits, [name]: Number(event.currentTarget.value) })}
      >
        <option value={0}>{words.noLimit}</option>
        {multiples.map((multiple) => (
          <option key={multiple} value={multiple}>
            {words.money(multiple * bet)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <Dialog name="autoplay" kind="alert" title={words.autoplay} onClose={close}>
      {!freeLeft && limit("loss", [5, 10, 20, 50])}
      {limit("win", [1, 5, 10, 20, 50, 100])}
      <p>{words.autoplayHint(words.money(bet))}</p>
      <div class="actions">
        {counts.map((rounds) => (
          <Action key={rounds} label={String(rounds)} onClick={() => start(rounds)} />
        ))}
      </div>
      <div class="actions">
        <Action label={words.close} quiet onClick={close} />
      </div>
    </Dialog>
  );
}

/** Asks before the player leaves a round behind. The round may end while this shows, and then it says so. */
export function LeaveDialog({ loop, close, leave }: Props & { leave(): void }) {
  const words = useWords();
  const wait = words.duration(loop.rules.value.roundTimeoutSeconds);
  const [title, body] = loop.leavesRoundOpen ? words.leaveOpenRound(wait) : words.leaveFinishedRound;
  return (
    <Dialog name="leave" kind="alert" title={title} onClose={close}>
      <p>{body}</p>
      <div class="actions">
        <Action label={words.stay} onClick={close} />
        <Action label={words.leave} quiet onClick={leave} />
      </div>
    </Dialog>
  );
}
