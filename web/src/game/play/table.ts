import { computed, type Signal, signal } from "@preact/signals";
import type { Rules, Step } from "../../generated/player";
import type { Api } from "../net/api";
import { CommandError, type Connection } from "../net/connection";
import type { Link } from "../net/link";
import { Phase, type Reason, type Refusal, type Session, type Spin } from "../net/protocol";
import { Stage } from "../stage/stage";
import type { Words } from "../text";
import { pause, until } from "../wait";
import { Pace } from "./pace";
import { Progress } from "./progress";
import { Unanswered } from "./unanswered";

/** What the game is waiting for. "wait" is the rest of the least time between bets. */
export type Turn = "bet" | "free_spin" | "wait" | "busy";

/** Why the last command came to nothing: a refusal, or an error with the platform's words. */
export type Notice = {
  reason: Exclude<Reason, "too_fast"> | "daily_loss" | "not_placed" | "error";
  detail?: string;
  session?: Session;
};

/** How many unknown outcomes in a row the player watches before being told. */
const maxFailures = 5;

/**
 * Plays rounds. It is one loop for each connection, which begins by asking where
 * the player stands, and begins again whenever it is unsure. The balance is only
 * ever one that the platform sent.
 */
export class Table {
  readonly rules: Signal<Rules>;
  readonly pace = new Pace();
  readonly progress = new Progress();
  readonly balance = signal<number | undefined>(undefined);
  readonly jackpot = signal(0);
  readonly betLevels = signal<number[]>([]);
  readonly bet = signal(0);
  readonly turn = signal<Turn>("busy");
  readonly notice = signal<Notice | undefined>(undefined);
  /** How many more rounds start by themselves. */
  readonly autoplay = signal(0);
  /** Whether autoplay is on, its last round included. */
  readonly automatic = signal(false);
  readonly canChangeBet = computed(() => ["bet", "wait"].includes(this.turn.value) && !this.autoplay.value);

  private readonly currentStage: Signal<Stage>;
  private unanswered?: Unanswered;
  private failures = 0;
  /** Whether the player has chosen to go on after a reality check, and not yet started a round. */
  private realityChecked = false;
  /** Whether the balance may have changed without a command. */
  private balanceInDoubt = false;
  private pressed?: () => void;
  private doubted?: () => void;
  private dismissed?: () => void;

  constructor(
    rules: Rules,
    private readonly api: Api,
    private readonly link: Link,
    private readonly words: Words,
  ) {
    this.rules = signal(rules);
    this.currentStage = signal(new Stage(rules, words));
    this.offer(rules.betLevels);
    link.onJackpot = (pool) => {
      this.jackpot.value = pool;
    };
    link.onConnection = (connection) => void this.run(connection);
  }

  get stage() {
    return this.currentStage.value;
  }

  /** Should this fail, the old rules stay on show, and the platform still enforces the new. */
  async reloadRules() {
    this.rules.value = await this.api.rules().catch(() => this.rules.value);
  }

  /** Asks for the balance as soon as the table is waiting for a bet. */
  refreshBalance() {
    this.balanceInDoubt = true;
    this.doubted?.();
  }

  leave() {
    this.unanswered?.forget();
    this.link.leave();
  }

  /** The spin button: starts a round or a free spin, or cuts a celebration short. */
  press() {
    this.pressed?.();
    this.stage.skip();
  }

  changeBet(steps: number) {
    const levels = this.betLevels.value;
    if (this.canChangeBet.value) {
      this.bet.value = levels[levels.indexOf(this.bet.value) + steps] ?? this.bet.value;
    }
  }

  startAutoplay(rounds: number) {
    this.autoplay.value = rounds;
    this.automatic.value = true;
    this.press();
  }

  stopAutoplay() {
    this.autoplay.value = 0;
    this.automatic.value = false;
  }

  dismiss() {
    this.notice.value = undefined;
    this.dismissed?.();
  }

  /** Answers a reality check. It places no bet. */
  goOn() {
    this.realityChecked = true;
    this.dismiss();
  }

  private offer(levels: number[]) {
    this.betLevels.value = levels;
    if (!levels.includes(this.bet.value)) {
      this.bet.value = levels[0] ?? 0;
    }
  }

  private async run(connection: Connection) {
    const { uid, gameId, betLevels } = connection.welcome;
    if (this.unanswered) {
      void this.reloadRules(); // This is not the first connection, so they may be old.
    }
    const unanswered = this.unanswered ?? new Unanswered(uid, gameId, this.link.press);
    this.unanswered = unanswered;
    this.failures = 0;
    this.offer(betLevels);
    this.progress.run(connection.signal);
    connection.signal.addEventListener("abort", () => {
      this.turn.value = "busy";
      this.notice.value = undefined;
      this.stopAutoplay();
      this.realityChecked = false;
    });
    while (!connection.signal.aborted) {
      await this.play(connection, unanswered).catch((error) => this.mend(connection, error).catch(() => {}));
    }
  }

  private async play(connection: Connection, unanswered: Unanswered) {
    let step = await this.recover(connection);
    const kept = unanswered.get();
    if (kept && kept.spin.reqId === step?.reqId) {
      unanswered.forget();
      this.betPlaced();
    } else if (kept && (step || !kept.expected)) {
      const placed = await connection.wasPlaced(kept.spin);
      unanswered.forget();
      return this.tell(connection, { reason: placed ? "settled" : "not_placed" });
    }
    step ??= await this.startRound(connection, unanswered, kept?.spin);
    while (step) {
      await this.finishRound(connection, step);
      step = await this.startRound(connection, unanswered);
    }
  }

  private async recover(connection: Connection): Promise<Step | undefined> {
    const { balance, jackpot, round, session } = await connection.recover();
    this.balance.value = balance;
    this.jackpot.value = jackpot;
    this.progress.set(session);
    if (!round) {
      this.stage.abandon(); // Any round that was showing has ended elsewhere, and the next press is a bet.
    } else if (round.step > 0 && !this.stage.follows(round)) {
      await this.restage(connection, round);
    }
    return round ?? undefined;
  }

  /** Sets a new stage for a step, with its round's earlier steps and the math that it was drawn under. */
  private async restage(connection: Connection, step: Step) {
    const replay = await this.api.replay(step.roundId);
    connection.signal.throwIfAborted();
    this.currentStage.value = new Stage(replay, this.words);
    this.stage.resume(replay.steps.slice(0, step.step));
  }

  /** Returns the first step, or nothing after a refusal. */
  private async startRound(connection: Connection, unanswered: Unanswered, again?: Spin): Promise<Step | undefined> {
    const spin = again ?? unanswered.begin(await this.takeBet(connection));
    this.stage.spin();
    const reply = await connection.spin(spin);
    unanswered.forget();
    this.answered(reply.balance);
    if ("grid" in reply) {
      this.betPlaced();
      this.progress.add(-reply.bet);
      return reply;
    }
    await this.refused(connection, reply);
  }

  private betPlaced() {
    this.realityChecked = false;
    this.pace.hold(this.rules.value.market.minSpinMs);
  }

  private async refused(connection: Connection, { reason, limit, retryAfterMs = 0, session }: Refusal) {
    this.stopAutoplay();
    if (session) {
      this.progress.set(session);
    }
    if (reason === "too_fast") {
      this.pace.refused(retryAfterMs); // The spin is not sent again: by then the player may not want it.
    } else {
      await this.tell(connection, { reason: limit === "daily_loss" ? limit : reason, session });
    }
    if (reason === "invalid_bet") {
      this.link.reconnect(); // The levels have changed, and come with a connect.
    } else {
      void this.reloadRules(); // A refusal may be the first sign of a new rule.
    }
  }

  private async takeBet(connection: Connection) {
    if (this.autoplay.value) {
      await pause(400, connection.signal);
    }
    if (!this.autoplay.value) {
      this.automatic.value = false;
      this.offer(this.betLevels.value); // A round that was recovered may have had another.
    }
    if (this.pace.msLeft > 0) {
      this.turn.value = "wait";
    }
    await this.pace.wait(connection.signal);
    if (!this.autoplay.value) {
      await this.awaitBet(connection);
    }
    this.turn.value = "busy";
    const auto = this.autoplay.value > 0;
    this.autoplay.value = Math.max(this.autoplay.value - 1, 0);
    return { bet: this.bet.value, auto, realityChecked: this.realityChecked };
  }

  private async finishRound(connection: Connection, first: Step) {
    this.bet.value = first.bet;
    if (!this.stage.fits(first)) {
      await this.restage(connection, first);
    }
    for (let step = first; ; ) {
      if (!this.stage.has(step)) {
        if (step.phase === Phase.freeSpin && !this.automatic.value) {
          await this.awaitPress(connection, "free_spin");
        }
        await this.stage.play(step, connection.signal);
      }
      if (step.final) {
        return this.stage.celebrate(connection.signal);
      }
      const reply = await connection.ack(step);
      this.answered(reply.balance);
      this.progress.add(step.stepWin);
      if ("settled" in reply) {
        return this.stage.celebrate(connection.signal);
      }
      step = reply;
    }
  }

  private answered(balance: number) {
    this.balance.value = balance;
    this.failures = 0;
  }

  private async awaitPress(connection: Connection, turn: Turn) {
    this.turn.value = turn;
    await until(connection.signal, (done) => {
      this.pressed = done;
    });
    this.turn.value = "busy";
  }

  /** Commands go one at a time, so a press that comes while the balance is being asked for waits for that answer. */
  private async awaitBet(connection: Connection) {
    let waiting = true;
    const press = this.awaitPress(connection, "bet").finally(() => {
      waiting = false;
    });
    press.catch(() => {}); // It is awaited below, but may fail before that.
    while (waiting) {
      if (this.balanceInDoubt) {
        this.balanceInDoubt = false;
        // A failure is nothing to tell the player: the next reply has the balance too.
        await connection.recover().then(
          ({ balance }) => this.answered(balance),
          () => {},
        );
      } else {
        const doubt = new Promise<void>((done) => {
          this.doubted = done;
        });
        await Promise.race([press, doubt]);
      }
    }
    await press;
    connection.signal.throwIfAborted();
  }

  private async tell(connection: Connection, notice: Notice) {
    this.stopAutoplay();
    this.stage.halt();
    this.notice.value = notice;
    await until(connection.signal, (done) => {
      this.dismissed = done;
    });
  }

  private async mend(connection: Connection, error: unknown) {
    const cause = error instanceof CommandError ? error.message : "";
    if (cause === "session_closed") {
      await pause(1000, connection.signal); // If a kick closed it, its warning is on the way.
      this.link.reconnect();
    } else if (cause === "forbidden") {
      this.link.stop("kicked");
    } else if (cause.startsWith("bad_request")) {
      this.unanswered?.forget();
      await this.tell(connection, { reason: "error", detail: cause });
    } else if (!connection.signal.aborted && ++this.failures === maxFailures) {
      this.link.stop("gave_up");
    } else {
      await pause(cause ? 100 : 1000, connection.signal); // A stale step, or an unknown outcome.
    }
  }
}
