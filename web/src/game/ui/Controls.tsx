import { jackpotShare } from "../play/maths";
import type { SpinLoop } from "../play/spinloop";
import { isBought } from "../play/spinrules";
import { useWords, type Words } from "../text";
import { bannerDetail } from "./Banner";
import { FreeRoundsCounter } from "./FreeRounds";
import { Icon, IconButton } from "./Icon";
import { Meters } from "./Meters";

/** Hidden from a frozen player, it still takes up its space, so that the reels do not move under an open round. */
export function Jackpot({ loop, withheld }: { loop: SpinLoop; withheld: boolean }) {
  const [words, pool, { paytable }] = [useWords(), loop.jackpot.value, loop.stage.math];
  const grant = loop.free.chosen.value;
  if (grant && !withheld) {
    return <FreeRoundsCounter loop={loop} grant={grant} />;
  }
  const share = jackpotShare(loop.rules.value, pool, loop.bought.value ?? loop.spinPrice);
  const amount = loop.balance.value === undefined ? "–" : words.money(pool);
  return (
    <div
      class="jackpot"
      hidden={!paytable.jackpot}
      style={{ visibility: withheld ? "hidden" : undefined, "--characters": amount.length }}
    >
      <span class="caption">{words.jackpot}</span>
      <strong class="gilded" data-testid="jackpot">
        {amount}
      </strong>
      <small>{share < pool && words.yourShare(words.money(share))}</small>
    </div>
  );
}

/** About as many characters as fit beside the buttons of bet modes, on a small phone. */
const statusRoom = 26;

/** One line on what is happening, which screen readers speak. */
export function Status({ loop }: { loop: SpinLoop }) {
  const [words, waitingFor, won] = [useWords(), loop.waitingFor.value, loop.stage.roundWin.value];
  let text = words.goodLuck;
  const [banner, step] = [loop.stage.banner.value, loop.stage.step.value];
  if (banner) {
    text = `${words.banners[banner.kind]} ${bannerDetail(words, loop.stage, banner)}`;
  } else if (waitingFor === "free_spin") {
    text = words.pressForFreeSpin;
  } else if (loop.notice.value) {
    text = "\u00a0"; // No "good luck" behind a refusal. The line keeps its height.
  } else if (loop.cooldown.afterTooFast.value) {
    text = words.tooFast;
  } else if (loop.autoplay.stoppedAt.value) {
    text = words.autoplayStopped[loop.autoplay.stoppedAt.value];
  } else if (won > 0) {
    const sum =
      step && isBought(loop.stage.math.paytable, step) && words.modes.wonFor(words.money(won), words.money(step.bet));
    text = sum && sum.length <= statusRoom ? sum : words.won(words.money(won));
  } else if (waitingFor === "bet" || waitingFor === "wait") {
    const invitation = loop.free.chosen.value ? words.freeRounds.press : words.pressToSpin;
    text = step ? words.noWin : invitation;
  }
  return (
    <p class="status" role="status" data-won={loop.stage.isAhead && waitingFor !== "free_spin"}>
      {text}
    </p>
  );
}

export function Controls({ loop, open }: { loop: SpinLoop; open(panel: "bet" | "autoplay"): void }) {
  const [words, { bet, autoplay, pace }, locked] = [useWords(), loop, !loop.canChangeBet.value];
  const action = { label: words.chooseBet, disabled: locked, onClick: () => open("bet") };
  return (
    <footer class="console">
      <Meters
        readings={[
          { name: "balance", label: words.balance, amount: loop.balance.value },
          {
            name: "bet",
            label: betLabel(words, loop),
            amount: loop.bought.value ?? loop.nextStake,
            action,
          },
          { name: "win", label: words.win, amount: loop.stage.roundWin.value },
        ]}
      />
      <div class="buttons">
        {pace.allowed() ? (
          <IconButton icon="turbo" label={words.turbo} pressed={pace.turbo.value} onClick={() => pace.toggleTurbo()} />
        ) : (
          <span class="vacancy" />
        )}
        <IconButton
          icon="minus"
          label={words.lowerBet}
          disabled={locked || !bet.stepsAway(-1)}
          onClick={() => loop.changeBet(-1)}
        />
        <SpinButton loop={loop} />
        <IconButton
          icon="plus"
          label={words.raiseBet}
          disabled={locked || !bet.stepsAway(1)}
          onClick={() => loop.changeBet(1)}
        />
        {autoplay.running.value ? (
          <button
            type="button"
            class="round stop"
            aria-label={`${words.stopAutoplay} ${autoplay.left.value}`}
            onClick={() => autoplay.stop()}
          >
            <Icon name="stop" />
            <span>{autoplay.left.value}</span>
          </button>
        ) : loop.rules.value.market.noAutoplay ? (
          <span class="vacancy" />
        ) : (
          <IconButton
            icon="auto"
            label={words.autoplay}
            disabled={loop.waitingFor.value !== "bet"}
            onClick={() => open("autoplay")}
          />
        )}
      </div>
    </footer>
  );
}

function betLabel(words: Words, { bought, free, modes }: SpinLoop) {
  if (bought.value) {
    return words.modes.price;
  }
  return free.chosen.value ? words.freeRounds.bet : modes.ante.value ? words.modes.cost : words.bet;
}

function SpinButton({ loop }: { loop: SpinLoop }) {
  const [words, waitingFor] = [useWords(), loop.waitingFor.value];
  const stops = waitingFor === "busy" && loop.pace.allowed() && loop.balance.value !== undefined && !loop.notice.value;
  const seconds = loop.cooldown.secondsLeft.value;
  const automatic = loop.autoplay.running.value;
  const does = automatic ? "stopAutoplay" : stops ? "stopReels" : waitingFor === "free_spin" ? "freeSpin" : "spin";
  const label = does === "spin" && loop.free.chosen.value ? words.freeRounds.spin : words[does];
  return (
    <button
      type="button"
      class="spin"
      data-repeats
      data-turn={waitingFor}
      aria-label={seconds ? `${label} ${seconds}` : label}
      aria-disabled={!automatic && !stops && (waitingFor === "busy" || waitingFor === "wait")}
      onClick={() => loop.press()}
    >
      {seconds || <Icon name={spinIcons[does]} />}
    </button>
  );
}

const spinIcons = { spin: "spin", freeSpin: "play", stopReels: "stop", stopAutoplay: "stop" } as const;
