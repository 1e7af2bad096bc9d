import { jackpotShare } from "../play/maths";
import type { Table } from "../play/table";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";

/** While it is withheld it keeps its room, so that the reels do not move under an open round. */
export function Jackpot({ table, withheld }: { table: Table; withheld: boolean }) {
  const [words, pool, { paytable }] = [useWords(), table.jackpot.value, table.stage.math];
  const share = jackpotShare(paytable, pool, table.bet.value);
  return (
    <div class="jackpot" hidden={!paytable.jackpot} style={{ visibility: withheld ? "hidden" : undefined }}>
      <span class="caption">{words.jackpot}</span>
      <strong class="gilded" data-testid="jackpot">
        {table.balance.value === undefined ? "–" : words.money(pool)}
      </strong>
      <small>{share < pool && words.yourShare(words.money(share))}</small>
    </div>
  );
}

/** One line on what is happening, which screen readers speak. */
export function Status({ table }: { table: Table }) {
  const [words, turn, won] = [useWords(), table.turn.value, table.stage.roundWin.value];
  let text = words.goodLuck;
  const banner = table.stage.banner.value;
  if (banner) {
    text = `${words.banners[banner.kind]} ${banner.kind === "free" ? `+${banner.spins}` : words.money(banner.amount)}`;
  } else if (turn === "free_spin") {
    text = words.pressForFreeSpin;
  } else if (table.notice.value) {
    text = "\u00a0"; // No cheer behind a refusal. The line keeps its height.
  } else if (table.pace.hurried.value) {
    text = words.tooFast;
  } else if (won > 0) {
    text = words.won(words.money(won));
  } else if (turn === "bet" || turn === "wait") {
    text = table.stage.step.value ? words.noWin : words.pressToSpin;
  }
  return (
    <p class="status" role="status" data-won={won > 0 && turn !== "free_spin"}>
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
  table,
  openAutoplay,
  openRules,
}: {
  table: Table;
  openAutoplay(): void;
  openRules(): void;
}) {
  const [words, turn, bet, levels] = [useWords(), table.turn.value, table.bet.value, table.betLevels.value];
  const locked = !table.canChangeBet.value;
  return (
    <footer class="console">
      <dl class="meters">
        <Meter name="balance" label={words.balance} amount={table.balance.value} />
        <Meter name="bet" label={words.bet} amount={bet} />
        <Meter name="win" label={words.win} amount={table.stage.roundWin.value} />
      </dl>
      <div class="buttons">
        <IconButton icon="rules" label={words.rules} onClick={openRules} />
        <IconButton
          icon="minus"
          label={words.lowerBet}
          disabled={locked || bet === levels[0]}
          onClick={() => table.changeBet(-1)}
        />
        <button
          type="button"
          class="spin"
          data-turn={turn}
          aria-label={turn === "free_spin" ? words.freeSpin : words.spin}
          aria-disabled={turn === "busy" || turn === "wait"}
          onClick={() => table.press()}
        >
          {table.pace.secondsLeft.value || <Icon name={turn === "free_spin" ? "play" : "spin"} />}
        </button>
        <IconButton
          icon="plus"
          label={words.raiseBet}
          disabled={locked || bet === levels.at(-1)}
          onClick={() => table.changeBet(1)}
        />
        {table.automatic.value ? (
          <button type="button" class="round stop" aria-label={words.stopAutoplay} onClick={() => table.stopAutoplay()}>
            <Icon name="stop" />
            <span>{table.autoplay.value}</span>
          </button>
        ) : table.rules.value.market.noAutoplay ? (
          <span class="vacancy" />
        ) : (
          <IconButton icon="auto" label={words.autoplay} disabled={turn !== "bet"} onClick={openAutoplay} />
        )}
      </div>
    </footer>
  );
}

export function AutoplayDialog({ table, close }: { table: Table; close: () => void }) {
  const words = useWords();
  const start = (rounds: number) => {
    close();
    table.startAutoplay(rounds);
  };
  return (
    <Dialog name="autoplay" kind="alert" title={words.autoplay} onClose={close}>
      <p>{words.autoplayHint(words.money(table.bet.value))}</p>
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
