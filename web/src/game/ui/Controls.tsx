import { jackpotShare } from "../play/maths";
import type { SpinLoop } from "../play/spinloop";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";

/** Hidden from a frozen player, it still takes up its space, so that the reels do not move under an open round. */
export function Jackpot({ loop, withheld }: { loop: SpinLoop; withheld: boolean }) {
  const [words, pool, { paytable }] = [useWords(), loop.jackpot.value, loop.stage.math];
  const share = jackpotShare(paytable, pool, loop.bet.value);
  return (
    <div class="jackpot" hidden={!paytable.jackpot} style={{ visibility: withheld ? "hidden" : undefined }}>
      <span class="caption">{words.jackpot}</span>
      <strong class="gilded" data-testid="jackpot">
        {loop.balance.value === undefined ? "–" : words.money(pool)}
      </strong>
      <small>{share < pool && words.yourShare(words.money(share))}</small>
    </div>
  );
}

/** One line on what is happening, which screen readers speak. */
export function Status({ loop }: { loop: SpinLoop }) {
  const [words, waitingFor, won] = [useWords(), loop.waitingFor.value, loop.stage.roundWin.value];
  let text = words.goodLuck;
  const banner = loop.stage.banner.value;
  if (banner) {
    text = `${words.banners[banner.kind]} ${banner.kind === "free" ? `+${banner.spins}` : words.money(banner.amount)}`;
  } else if (waitingFor === "free_spin") {
    text = words.pressForFreeSpin;
  } else if (loop.notice.value) {
    text = "\u00a0"; // No "good luck" behind a refusal. The line keeps its height.
  } else if (loop.cooldown.afterTooFast.value) {
    text = words.tooFast;
  } else if (won > 0) {
    text = words.won(words.money(won));
  } else if (waitingFor === "bet" || waitingFor === "wait") {
    text = loop.stage.step.value ? words.noWin : words.pressToSpin;
  }
  return (
    <p class="status" role="status" data-won={won > 0 && waitingFor !== "free_spin"}>
      {text}
    </p>
  );
}

export function Meter({ name, label, amount }: { name: string; label: string; amount?: number }) {
  const words = useWords();
  return (
    <div class="meter">
      <dt class="caption">{label}</dt>
      <dd data-testid={name} aria-live={name === "bet" ? "polite" : undefined}>
        {amount === undefined ? "–" : words.money(amount)}
      </dd>
    </div>
  );
}

export function Controls({
  loop,
  openAutoplay,
  openRules,
}: {
  loop: SpinLoop;
  openAutoplay(): void;
  openRules(): void;
}) {
  const [words, waitingFor, bet, levels] = [useWords(), loop.waitingFor.value, loop.bet.value, loop.betLevels.value];
  const locked = !loop.canChangeBet.value;
  return (
    <footer class="console">
      <dl class="meters">
        <Meter name="balance" label={words.balance} amount={loop.balance.value} />
        <Meter name="bet" label={words.bet} amount={bet} />
        <Meter name="win" label={words.win} amount={loop.stage.roundWin.value} />
      </dl>
      <div class="buttons">
        <IconButton icon="rules" label={words.rules} onClick={openRules} />
        <IconButton
          icon="minus"
          label={words.lowerBet}
          disabled={locked || bet === levels[0]}
          onClick={() => loop.changeBet(-1)}
        />
        <button
          type="button"
          class="spin"
          data-repeats
          data-turn={waitingFor}
          aria-label={waitingFor === "free_spin" ? words.freeSpin : words.spin}
          aria-disabled={waitingFor === "busy" || waitingFor === "wait"}
          onClick={() => loop.press()}
        >
          {loop.cooldown.secondsLeft.value || <Icon name={waitingFor === "free_spin" ? "play" : "spin"} />}
        </button>
        <IconButton
          icon="plus"
          label={words.raiseBet}
          disabled={locked || bet === levels.at(-1)}
          onClick={() => loop.changeBet(1)}
        />
        {loop.automatic.value ? (
          <button type="button" class="round stop" aria-label={words.stopAutoplay} onClick={() => loop.stopAutoplay()}>
            <Icon name="stop" />
            <span>{loop.autoplay.value}</span>
          </button>
        ) : loop.rules.value.market.noAutoplay ? (
          <span class="vacancy" />
        ) : (
          <IconButton icon="auto" label={words.autoplay} disabled={waitingFor !== "bet"} onClick={openAutoplay} />
        )}
      </div>
    </footer>
  );
}

export function AutoplayDialog({ loop, close }: { loop: SpinLoop; close: () => void }) {
  const words = useWords();
  const start = (rounds: number) => {
    close();
    loop.startAutoplay(rounds);
  };
  return (
    <Dialog name="autoplay" kind="alert" title={words.autoplay} onClose={close}>
      <p>{words.autoplayHint(words.money(loop.bet.value))}</p>
      <div class="actions">
        {[10, 25, 50, 100].map((rounds) => (
          <Action key={rounds} label={String(rounds)} onClick={() => start(rounds)} />
        ))}
      </div>
      <div class="actions">
        <Action label={words.close} quiet onClick={close} />
      </div>
    </Dialog>
  );
}
