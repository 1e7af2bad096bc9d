import { computed, type Signal, signal } from "@preact/signals";
import type { Rules, Step } from "../../generated/player";
import { doubleTapMs } from "../../shared/doubletap";
import type { Frame } from "../frame";
import type { Api } from "../net/api";
import { CommandError, type Connection, isWalletDown } from "../net/connection";
import { Denied } from "../net/http";
import type { Link } from "../net/link";
import {
  type DailyLoss,
  Phase,
  type Reason,
  type Refusal,
  type Session,
  type Settled,
  type Spin,
} from "../net/protocol";
import { Pace } from "../stage/pace";
import { Stage } from "../stage/stage";
import type { Words } from "../text";
import { pause, until } from "../wait";
import { Autoplay, type AutoplayPlan } from "./autoplay";
import { BetChoice } from "./betchoice";
import { BetModes, type Offer } from "./betmodes";
import { Cooldown } from "./cooldown";
import { FreeRounds } from "./freerounds";
import { PendingSpin } from "./pendingspin";
import { SessionTotals } from "./sessiontotals";
import { isBought } from "./spinrules";

/** A press for a bet or a free spin; the end of the cooldown ("wait"); or the platform or an animation ("busy"). */
export type WaitingFor = "bet" | "free_spin" | "wait" | "busy";

/** Why the last command started no round: a refusal, or an error with the platform's message as its detail. */
export type Notice = {
  reason: Exclude<Reason, "too_fast" | "no_free_round"> | "daily_loss" | "merchant_limit" | "not_placed" | "error";
  detail?: string;
  dailyLoss?: DailyLoss;
  /** What was asked for a spin in a bet mode. */
  price?: number;
  session?: Session;
};

/** After this many commands in a row with an unknown outcome, the page gives up and says so. */
const maxFailures = 5;
/** No refusal tells of a rule that only the page can keep, such as noTurbo, so play reads the rules this often. */
const rulesLastMs = 60_000;
/** The pause between recovers while a seamless wallet is down. Every one of its players is asking. */
const walletRetryMs = 3000;
const winNewsMs = 8000;
const limitNotices = { balance: "limit_reached", daily_loss: "daily_loss", merchant: "merchant_limit" } as const;

/**
 * Plays rounds: waits for a press, sends the spin, then shows and acknowledges each step.
 *
 * Each connection runs its own loop. The loop starts by asking the platform for the balance and any open round, and
 * starts over after any failure, so it never has to guess an outcome. The balance shown is always one that the
 * platform sent.
 */
export class SpinLoop {
  readonly rules: Signal<Rules>;
  readonly cooldown = new Cooldown();
  readonly totals = new SessionTotals();
  readonly balance = signal<number | undefined>(undefined);
  readonly jackpot = signal(0);
  readonly bet: BetChoice;
  readonly modes: BetModes;
  /** The price of the feature that is being bought or played. */
  readonly bought = signal<number | undefined>(undefined);
  readonly free = new FreeRounds(() => this.refreshBalance());
  readonly autoplay = new Autoplay();
  readonly pace = new Pace(() => !this.rules.value.market.noTurbo);
  readonly waitingFor = signal<WaitingFor>("busy");
  readonly notice = signal<Notice | undefined>(undefined);
  /** Whether play waits for a seamless wallet to give the balance. */
  readonly waitsForWallet = signal(false);
  /** Whether a round has just ended with a win that a seamless wallet has yet to confirm. */
  readonly winOnItsWay = signal(false);
  readonly canChangeBet = computed(() => this.betweenRounds && !this.autoplay.running.value && !this.free.chosen.value);
  /** Hears of each round as the player sees it. */
  watcher?: Pick<Frame, "roundStarted" | "roundEnded">;

  /** The step that the platform has revealed and not yet paid, or "unknown" while a spin has no answer. */
  private readonly unpaid = signal<Step | "unknown" | undefined>(undefined);
  private readonly currentStage: Signal<Stage>;
  private pending?: PendingSpin;
  private failures = 0;
  /** Whether the player has chosen to go on after a reality check, and not yet started a round. */
  private realityChecked = false;
  /** Whether the balance may have changed without a command. */
  private balanceIsStale = false;
  /** Whether the player has started this round's free spins, which then follow each other without a press. */
  private freeSpinsRun = false;
  /** When a press last did something, unless the player has done something else since. */
  private pressedAt = -Infinity;
  private rulesReadAt = performance.now();
  private winNewsEnds?: number;
  private onPress?: (purchase?: Offer) => void;
  private onStaleBalance?: () => void;
  private onDismiss?: () => void;

  constructor(
    rules: Rules,
    private readonly api: Api,
    private readonly link: Link,
    private readonly words: Words,
  ) {
    this.rules = signal(rules);
    this.currentStage = signal(new Stage(rules, words, this.pace));
    this.bet = new BetChoice(rules.betLevels);
    this.modes = new BetModes(this.rules, this.bet.amount, () => this.autoplay.stop());
    link.onJackpot = (pool) => {
      this.jackpot.value = pool;
    };
    link.onFreeRounds = () => this.refreshBalance();
    link.onConnection = (connection) => void this.run(connection);
  }

  get stage() {
    return this.currentStage.value;
  }

  /** What the next round's prizes go by. */
  get nextBet() {
    return this.free.chosen.value?.bet ?? this.bet.amount.value;
  }

  /** What a spin costs, when it is not a free round. */
  get spinPrice() {
    return this.modes.ante.value?.price ?? this.bet.amount.value;
  }

  /** The bet that the next spin sends. */
  get nextStake() {
    return this.free.chosen.value?.bet ?? this.spinPrice;
  }

  get canBuy() {
    return this.waitingFor.value === "bet" && this.canChangeBet.value && !this.free.question.value;
  }

  /** If this fails, the old rules stay on screen, and the platform still enforces the new. */
  async reloadRules() {
    this.rulesReadAt = performance.now();
    this.rules.value = await this.api.rules().catch(() => this.rules.value);
  }

  /** Asks for the balance and the free rounds as soon as the loop is waiting for a bet. */
  refreshBalance() {
    this.balanceIsStale = true;
    this.onStaleBalance?.();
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
      this.payShownStep(connection).catch((error) =>
        error instanceof CommandError ? this.payShownStep(connection) : Promise.reject(error),
      );
    return this.link.leave(this.api, this.unpaid.value ? pay : undefined);
  }

  /** The spin button: starts a round or the free spins, or ends autoplay and cuts short what is showing. */
  press() {
    if (this.autoplay.running.value) {
      this.autoplay.stop();
      this.pressedAt = performance.now();
    }
    const waitingFor = this.waitingFor.value;
    if (waitingFor === "bet" && this.free.question.value) {
      return;
    }
    // A round in turbo can be over between the two halves of a double tap.
    if (waitingFor === "wait" || (waitingFor === "bet" && performance.now() - this.pressedAt < doubleTapMs)) {
      return;
    }
    if (waitingFor !== "busy" || this.stage.skip()) {
      this.pressedAt = performance.now();
      this.onPress?.();
    }
  }

  chooseBet(level: number | undefined) {
    if (level !== undefined && this.canChangeBet.value) {
      this.bet.choose(level);
      this.pressedAt = -Infinity;
    }
  }

  changeBet(steps: number) {
    this.chooseBet(this.bet.stepsAway(steps));
  }

  toggleAnte() {
    if (this.canChangeBet.value) {
      this.modes.nextAnte();
      this.pressedAt = -Infinity;
    }
  }

  /** Buys at the offer's own price, whatever the bet and the rules have become. It is now or never: nothing is queued. */
  buy(offer: Offer) {
    if (this.canBuy) {
      this.pressedAt = performance.now();
      this.onPress?.(offer);
    }
  }

  startAutoplay(plan: AutoplayPlan) {
    this.autoplay.start(plan);
    this.onPress?.();
  }

  /** Has neither a round nor a free spin start until the player presses again. */
  hold() {
    this.autoplay.stop();
    this.freeSpinsRun = false;
  }

  dismiss() {
    this.notice.value = undefined;
    this.pressedAt = -Infinity;
    this.onDismiss?.();
  }

  /** Answers a reality check. It places no bet. */
  continuePlaying() {
    this.realityChecked = true;
    this.dismiss();
  }

  get betweenRounds() {
    return this.waitingFor.value === "bet" || this.waitingFor.value === "wait";
  }

  /** Pays the step that is on the reels, and a last one even if it has not got there. */
  private async payShownStep(connection: Connection) {
    const known = this.unpaid.value;
    // An ack needs no answer from a seamless wallet, as a recover does.
    const { round } = await connection
      .recover()
      .catch((error) => (isWalletDown(error) && typeof known === "object" ? { round: known } : Promise.reject(error)));
    const shown = this.stage.step.value;
    if (round && (!round.hasNext || (shown?.roundId === round.roundId && shown.step === round.step))) {
      this.answered((await connection.ack(round)).balance);
    }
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
    if (unanswered && unanswered.spin.reqId === step?.reqId) {
      pending.forget();
      this.betPlaced();
    } else if (unanswered && (step || !unanswered.mayResend)) {
      const placed = await connection.wasPlaced(unanswered.spin);
      pending.forget();
      return this.showNotice(connection, { reason: placed ? "settled" : "not_placed" });
    }
    const begunEarlier = !!step || !!unanswered;
    step ??= await this.startRound(connection, pending, unanswered?.spin);
    if (step && begunEarlier && !step.grantId) {
      this.bet.amount.value = step.baseBet ?? step.bet;
      this.modes.follow(step);
    }
    while (step) {
      await this.finishRound(connection, step);
      step = await this.startRound(connection, pending);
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
      await this.rebuildStage(connection, round);
    }
    return round ?? undefined;
  }

  /** For a round whose start this page did not see: loads its earlier steps, and the math it was drawn under. */
  private async rebuildStage(connection: Connection, step: Step) {
    const replay = await this.api.replay(step.roundId);
    connection.signal.throwIfAborted();
    this.currentStage.value = new Stage(replay, this.words, this.pace);
    this.stage.resume(replay.steps.slice(0, step.step));
  }

  /** Returns the first step, or nothing after a refusal. */
  private async startRound(connection: Connection, pending: PendingSpin, resent?: Spin): Promise<Step | undefined> {
    const spin = resent ?? pending.begin(await this.takeBet(connection));
    this.stage.spin();
    this.unpaid.value = "unknown";
    const reply = await connection.spin(spin);
    pending.forget();
    this.unpaid.value = undefined;
    this.answered(reply.balance);
    if ("grid" in reply) {
      this.betPlaced();
      if (reply.grantId) {
        this.free.countRound(reply.grantId);
      } else {
        this.totals.add(-reply.bet);
      }
      return reply;
    }
    await this.refused(connection, spin, reply);
  }

  private betPlaced() {
    this.realityChecked = false;
    this.cooldown.hold(this.rules.value.market.minSpinMs);
    if (performance.now() - this.rulesReadAt > rulesLastMs) {
      void this.reloadRules();
    }
  }

  private async refused(connection: Connection, spin: Spin, refusal: Refusal) {
    const { reason, limit, dailyLoss, retryAfterMs = 0, session } = refusal;
    this.hold();
    if (session) {
      this.totals.set(session);
    }
    if (reason === "no_free_round" || (reason === "invalid_bet" && spin.grantId)) {
      return; // The recover that follows tells what has become of the grant.
    }
    if (reason === "mode_off") {
      this.modes.withdraw(spin.mode);
    }
    if (reason === "too_fast") {
      this.cooldown.refused(retryAfterMs); // The spin is not sent again: by then the player may not want it.
    } else {
      const price = spin.mode ? spin.bet : undefined;
      await this.showNotice(connection, {
        reason: (limit && limitNotices[limit]) ?? reason,
        dailyLoss,
        session,
        price,
      });
    }
    if (reason === "invalid_bet") {
      this.link.reconnect(); // The levels have changed, and come with a connect.
    } else {
      void this.reloadRules(); // A refusal may be the first sign of a new rule.
    }
  }

  private async takeBet(connection: Connection) {
    const { autoplay, free } = this;
    if (free.question.value) {
      autoplay.stop();
    }
    if (autoplay.left.value) {
      await pause(this.pace.scaled(400), connection.signal);
    }
    if (!autoplay.left.value) {
      autoplay.stop();
      this.bet.offer(); // A recovered round's bet may not be one of today's levels.
    }
    if (this.cooldown.msLeft > 0) {
      this.waitingFor.value = "wait";
    }
    await this.cooldown.wait(connection.signal);
    const purchase = autoplay.left.value ? undefined : await this.awaitBet(connection);
    this.waitingFor.value = "busy";
    this.bought.value = purchase?.price;
    const grant = purchase ? undefined : free.chosen.value;
    const offer = grant ? undefined : (purchase ?? this.modes.ante.value);
    return {
      bet: offer?.price ?? this.nextBet,
      mode: offer?.mode.name,
      baseBet: offer?.baseBet,
      grantId: grant?.grantId,
      auto: autoplay.beginRound(),
      realityChecked: this.realityChecked,
    };
  }

  private async finishRound(connection: Connection, first: Step) {
    if (first.grantId !== this.free.chosen.value?.grantId) {
      this.free.choose(first.grantId); // It was started before a reload, or on another device.
    }
    this.bought.value = isBought(this.stage.math.paytable, first) ? first.bet : undefined;
    this.freeSpinsRun = false;
    this.watcher?.roundStarted(first);
    let reply: Step | Settled = first;
    while ("grid" in reply) {
      this.unpaid.value = reply.final ? undefined : reply;
      await this.show(connection, reply);
      if (reply.final) {
        break;
      }
      reply = await this.pay(connection, reply);
    }
    this.unpaid.value = undefined;
    if (reply.winOnItsWay) {
      this.tellOfWinOnItsWay();
    }
    this.autoplay.endRound(first.grantId ? 0 : first.bet, this.stage.roundWin.value);
    await this.stage.celebrate(connection.signal);
    this.bought.value = undefined;
    this.watcher?.roundEnded(this.stage.roundWin.value);
  }

  /** The news outlasts the next spin, which in autoplay comes at once. */
  private tellOfWinOnItsWay() {
    this.winOnItsWay.value = true;
    clearTimeout(this.winNewsEnds);
    this.winNewsEnds = window.setTimeout(() => {
      this.winOnItsWay.value = false;
    }, winNewsMs);
  }

  private async show(connection: Connection, step: Step) {
    if (!this.stage.fits(step)) {
      await this.rebuildStage(connection, step);
    }
    if (this.stage.has(step)) {
      return;
    }
    if (step.phase === Phase.freeSpin) {
      if (this.freeSpinsRun || this.autoplay.running.value) {
        await pause(this.pace.scaled(300), connection.signal);
      } else {
        await this.awaitPress(connection, "free_spin");
        this.freeSpinsRun = true;
        this.pace.nextScene();
      }
    }
    await this.stage.play(step, connection.signal);
  }

  private async pay(connection: Connection, step: Step): Promise<Step | Settled> {
    const reply = await connection.ack(step);
    this.answered(reply.balance);
    if (step.grantId) {
      this.free.countWin(step.grantId, step.stepWin);
    } else {
      this.totals.add(step.stepWin);
    }
    return reply;
  }

  private answered(balance: number) {
    this.balance.value = balance;
    this.failures = 0;
  }

  private async awaitPress(connection: Connection, waitingFor: WaitingFor) {
    this.waitingFor.value = waitingFor;
    const purchase = await until<Offer | undefined>(connection.signal, (done) => {
      this.onPress = done;
    });
    this.waitingFor.value = "busy";
    return purchase;
  }

  /** Commands go one at a time, so a press that comes while the balance is being asked for waits for that answer. */
  private async awaitBet(connection: Connection) {
    let waiting = true;
    const press = this.awaitPress(connection, "bet").finally(() => {
      waiting = false;
    });
    press.catch(() => {}); // It is awaited below, but may fail before that.
    while (waiting) {
      if (this.balanceIsStale) {
        this.balanceIsStale = false;
        // Most failures are nothing to tell the player: the next reply has the balance too.
        await connection.recover().then(
          ({ balance, freeRounds }) => {
            this.answered(balance);
            this.free.set(freeRounds);
          },
          (error) => isWalletDown(error) && Promise.reject(error),
        );
      } else {
        const stale = new Promise<void>((done) => {
          this.onStaleBalance = done;
        });
        await Promise.race([press, stale]);
      }
    }
    const purchase = await press;
    connection.signal.throwIfAborted();
    return purchase;
  }

  private async showNotice(connection: Connection, notice: Notice) {
    this.hold();
    this.stage.halt();
    this.notice.value = notice;
    await until(connection.signal, (done) => {
      this.onDismiss = done;
    });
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
