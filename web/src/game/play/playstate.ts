import { computed, type Signal, signal } from "@preact/signals";
import type { Rules, Step } from "../../generated/player";
import { doubleTapMs } from "../../shared/doubletap";
import type { Frame } from "../frame";
import type { Api } from "../net/api";
import type { Connection } from "../net/connection";
import { Pace } from "../stage/pace";
import { Stage } from "../stage/stage";
import type { Words } from "../text";
import { until } from "../wait";
import { Autoplay, type AutoplayPlan } from "./autoplay";
import { BetChoice } from "./betchoice";
import { BetModes, type Offer } from "./betmodes";
import { Cooldown } from "./cooldown";
import { FreeRounds } from "./freerounds";
import type { Notice } from "./notice";
import { SessionTotals } from "./sessiontotals";

/** A press for a bet or a free spin; the end of a pause between rounds ("wait"); or the platform or an animation ("busy"). */
export type WaitingFor = "bet" | "free_spin" | "wait" | "busy";

/** No refusal tells of a rule that only the page can keep, such as noTurbo, so play reads the rules this often. */
const rulesLastMs = 60_000;

/** How play stands, and what the player's controls do to that. It sends no command. */
export class PlayState {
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
  readonly unpaid = signal<Step | "unknown" | undefined>(undefined);
  readonly currentStage: Signal<Stage>;
  /** How many commands in a row have had an unknown outcome. */
  failures = 0;
  /** Whether the player has chosen to go on after a reality check, and not yet started a round. */
  realityChecked = false;
  /** Whether the balance may have changed without a command. */
  balanceIsStale = false;
  onStaleBalance?: () => void;
  /** Whether the player has started this round's free spins, which then follow each other without a press. */
  freeSpinsRun = false;
  /** When a press last did something, unless the player has done something else since. */
  private pressedAt = -Infinity;
  private rulesReadAt = performance.now();
  private onPress?: (purchase?: Offer) => void;
  private onDismiss?: () => void;

  constructor(
    rules: Rules,
    protected readonly api: Api,
    words: Words,
  ) {
    this.rules = signal(rules);
    this.currentStage = signal(new Stage(rules, words, this.pace));
    this.bet = new BetChoice(rules.betLevels);
    this.modes = new BetModes(this.rules, this.bet.amount, () => this.autoplay.stop());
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

  get betweenRounds() {
    return this.waitingFor.value === "bet" || this.waitingFor.value === "wait";
  }

  /** If this fails, the old rules stay on screen, and the platform still enforces the new. */
  async reloadRules() {
    this.rulesReadAt = performance.now();
    this.rules.value = await this.api.rules().catch(() => this.rules.value);
  }

  keepRulesFresh() {
    if (performance.now() - this.rulesReadAt > rulesLastMs) {
      void this.reloadRules();
    }
  }

  /** Asks for the balance and the free rounds as soon as the loop is waiting for a bet. */
  refreshBalance() {
    this.balanceIsStale = true;
    this.onStaleBalance?.();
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

  answered(balance: number) {
    this.balance.value = balance;
    this.failures = 0;
  }

  async awaitPress(connection: Connection, waitingFor: WaitingFor) {
    this.waitingFor.value = waitingFor;
    const purchase = await until<Offer | undefined>(connection.signal, (done) => {
      this.onPress = done;
    });
    this.waitingFor.value = "busy";
    return purchase;
  }

  async showNotice(connection: Connection, notice: Notice) {
    this.hold();
    this.stage.halt();
    this.notice.value = notice;
    await until(connection.signal, (done) => {
      this.onDismiss = done;
    });
  }
}
