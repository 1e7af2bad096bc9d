import type { Rules, Step } from "../../generated/player";
import { PlayerSeeds } from "../fair/seeds";
import type { Api } from "../net/api";
import { CommandError, type Connection, isWalletDown } from "../net/connection";
import { Denied } from "../net/http";
import type { Link } from "../net/link";
import type { Words } from "../text";
import { pause } from "../wait";
import { Betting } from "./betting";
import { PendingSpin } from "./pendingspin";
import { PlayState } from "./playstate";
import { Showing } from "./showing";

/** After this many commands in a row with an unknown outcome, the page gives up and says so. */
const maxFailures = 5;
/** The pause between recovers while a seamless wallet is down. Every one of its players is asking. */
const walletRetryMs = 3000;

/**
 * Plays rounds: waits for a press, sends the spin, then shows and acknowledges each step.
 *
 * Each connection runs its own loop. The loop starts by asking the platform for the balance and any open round, and
 * starts over after any failure, so it never has to guess an outcome. The balance shown is always one that the
 * platform sent.
 */
export class SpinLoop extends PlayState {
  readonly seeds: PlayerSeeds;
  private readonly betting: Betting;
  private readonly showing: Showing;
  private pending?: PendingSpin;

  constructor(
    rules: Rules,
    api: Api,
    private readonly link: Link,
    words: Words,
  ) {
    super(rules, api, words);
    this.seeds = new PlayerSeeds(this.rules, api, link);
    this.betting = new Betting(this, link, this.seeds);
    this.showing = new Showing(this, api, words);
    link.onJackpot = (pool) => {
      this.jackpot.value = pool;
    };
    link.onFreeRounds = () => this.refreshBalance();
    link.onConnection = (connection) => void this.run(connection);
  }

  /** Whether leaving now would leave a round behind. Leaving pays one step, and only while there is a connection. */
  get leavesRoundOpen() {
    const [step, state] = [this.unpaid.value, this.link.state.value];
    const movedOn = ["kicked", "sent_away", "denied", "refused", "left_unpaid"].includes(state); // It is too late to ask.
    return !!step && !movedOn && (step === "unknown" || step.hasNext || state !== "online");
  }

  /** Resolves to whether the page may go. It may not if a step that was on screen could not be paid. */
  leave(): Promise<boolean> {
    this.pending?.forget();
    // An ack that was already on its way can make the first try stale.
    const pay = (connection: Connection) =>
      this.showing
        .payShownStep(connection)
        .catch((error) =>
          error instanceof CommandError ? this.showing.payShownStep(connection) : Promise.reject(error),
        );
    return this.link.leave(this.api, this.unpaid.value ? pay : undefined);
  }

  private async run(connection: Connection) {
    const { uid, gameId, betLevels } = connection.welcome;
    if (this.pending) {
      void this.reloadRules(); // This is not the first connection, so the rules may have changed.
    } else {
      this.bet.recall(uid, gameId);
      this.free.recall(uid, gameId);
    }
    const pending = this.pending ?? new PendingSpin(uid, gameId, this.link.press);
    this.pending = pending;
    this.failures = 0;
    this.bet.offer(betLevels);
    this.totals.run(connection.signal);
    connection.signal.addEventListener("abort", () => {
      this.waitingFor.value = "busy";
      this.notice.value = undefined;
      this.waitsForWallet.value = false;
      this.hold();
      this.realityChecked = false;
    });
    while (!connection.signal.aborted) {
      await this.play(connection, pending).catch((error) => this.handleFailure(connection, error).catch(() => {}));
    }
  }

  /** Settles what became of any unanswered spin, then plays rounds until one is refused. */
  private async play(connection: Connection, pending: PendingSpin) {
    let step = await this.recover(connection);
    const unanswered = pending.get();
    if (unanswered?.spin.grantId) {
      this.free.choose(unanswered.spin.grantId); // After a reload too, the next press is meant to be free.
    }
    if (unanswered?.spin.commitment) {
      this.seeds.expect();
    }
    if (unanswered && unanswered.spin.reqId === step?.reqId) {
      pending.forget();
      this.seeds.receipts.count(unanswered.spin.commitment, step);
      this.betting.betPlaced();
    } else if (unanswered && (step || !unanswered.mayResend)) {
      const placed = await connection.wasPlaced(unanswered.spin);
      pending.forget();
      return this.showNotice(connection, { reason: placed ? "settled" : "not_placed" });
    }
    const begunEarlier = !!step || !!unanswered;
    step ??= await this.betting.startRound(connection, pending, unanswered?.spin);
    if (step && begunEarlier && !step.grantId) {
      this.bet.amount.value = step.baseBet ?? step.bet;
      this.modes.follow(step);
    }
    while (step) {
      await this.showing.finishRound(connection, step);
      step = await this.betting.startRound(connection, pending);
    }
  }

  private async recover(connection: Connection): Promise<Step | undefined> {
    const { balance, jackpot, round, session, freeRounds } = await connection.recover();
    this.waitsForWallet.value = false;
    this.free.set(freeRounds);
    this.balance.value = balance;
    this.jackpot.value = jackpot;
    this.totals.set(session);
    this.unpaid.value = round ?? undefined;
    if (!round) {
      this.bought.value = undefined;
      this.stage.abandon(); // Any round that was showing has ended elsewhere, and the next press is a bet.
      this.watcher?.roundEnded();
    } else if (round.step > 0 && !this.stage.follows(round)) {
      await this.showing.rebuildStage(connection, round);
    }
    return round ?? undefined;
  }

  private async handleFailure(connection: Connection, error: unknown) {
    this.autoplay.stop(); // A round may have ended unseen, so its limits can no longer be kept.
    const cause = error instanceof CommandError ? error.message : "";
    if (cause === "session_closed") {
      await pause(1000, connection.signal); // If a kick closed the session, the push that says so is on its way.
      this.link.reconnect();
    } else if (isWalletDown(error)) {
      connection.signal.throwIfAborted();
      this.waitingFor.value = "busy";
      this.waitsForWallet.value = true;
      this.failures = 0;
      this.hold();
      this.stage.halt();
      await pause(walletRetryMs, connection.signal);
    } else if (cause === "forbidden") {
      this.link.stop("kicked");
    } else if (error instanceof Denied) {
      this.link.stop("denied"); // The round's earlier steps need a new link.
    } else if (cause.startsWith("bad_request")) {
      this.pending?.forget();
      await this.showNotice(connection, { reason: "error", detail: cause });
    } else if (!connection.signal.aborted && ++this.failures === maxFailures) {
      this.link.stop("gave_up");
    } else {
      await pause(cause ? 100 : 1000, connection.signal); // A stale step, or an unknown outcome.
    }
  }
}
