import { batch, signal } from "@preact/signals";
import type { Connection } from "../../game/net/connection";
import type { Link } from "../../game/net/link";
import type { Bet, BetReason, OddsChange, Price, SportsRules } from "../../generated/player";
import { possibleReturn } from "../odds";
import { Draft, type Leg } from "./draft";
import { TapGuard } from "./guard";
import { type BetRoutes, Sender, type Verdict } from "./sender";
import { parseStake, type StakeProblem, stakeText } from "./stake";

/** Why the slip cannot be placed, or was not. */
export interface Problem {
  reason: BetReason | StakeProblem | "not_placed" | "error";
  maxStake?: number;
}

export interface SlipHost {
  rules(): Pick<SportsRules, "decimals" | "quickStakes" | "maxLegs" | "maxStake" | "maxReturn">;
  available(): number | undefined;
  /** A slip has been answered, so the money and the limits may be different. */
  answered(): void;
}

/** The slip, from the first pick to the receipt. It cannot be changed while it is on its way. */
export class BetSlip {
  readonly draft = new Draft();
  readonly sender: Sender;
  /** Guards the whole page, after a press or an answer. */
  readonly guard = new TapGuard();
  /** Guards the slip's button alone, after its odds have moved. */
  readonly oddsGuard = new TapGuard();
  readonly refusal = signal<Problem | undefined>(undefined);
  readonly receipt = signal<Bet | undefined>(undefined);
  /** Counts the verdicts, so that prices which were asked for before one cannot undo it. */
  private verdicts = 0;
  private realityChecked = false;
  private restored = false;

  constructor(
    api: BetRoutes,
    link: Link,
    private readonly host: SlipHost,
  ) {
    this.sender = new Sender(api, link, (verdict) => this.conclude(verdict));
  }

  connected(connection: Connection) {
    if (!this.restored) {
      this.restored = true;
      this.draft.keepFor(connection.welcome.uid);
    }
    this.realityChecked = false;
    this.guard.raise(); // The dialog that covered the page has gone.
    this.sender.resume(connection);
  }

  get locked() {
    return this.sender.state.value !== "idle";
  }

  /** What the slip waits for. */
  get step() {
    const legs = this.draft.legs.value;
    if (this.locked) {
      return "wait";
    }
    if (legs.length === 0) {
      return "pick";
    }
    if (legs.some((leg) => !leg.open)) {
      return "closed";
    }
    return legs.some((leg) => leg.offered) ? "accept" : "place";
  }

  get quickStakes() {
    return this.host.rules().quickStakes;
  }

  get digits() {
    return this.host.rules().decimals;
  }

  /** In minor units, if what was typed is an amount. */
  get stake() {
    const stake = parseStake(this.draft.stake.value, this.digits);
    return typeof stake === "number" && Number.isSafeInteger(stake) ? stake : undefined;
  }

  get stakeProblem(): Problem | undefined {
    const stake = parseStake(this.draft.stake.value, this.digits);
    if (typeof stake !== "number") {
      return { reason: stake };
    }
    const [{ maxStake }, available = Infinity] = [this.host.rules(), this.host.available()];
    const most = Math.min(maxStake, available);
    return stake > most
      ? { reason: most === maxStake ? "stake_too_high" : "insufficient_balance", maxStake: most }
      : undefined;
  }

  /** At the odds now offered. */
  get possibleReturn() {
    const odds = this.draft.legs.value.map((leg) => leg.offered ?? leg.odds);
    return this.stake ? possibleReturn(this.stake, odds, this.host.rules().maxReturn) : undefined;
  }

  toggle(price: Price) {
    if (this.draft.has(price.outcomeId)) {
      this.edit(() => this.draft.remove((leg) => leg.outcomeId === price.outcomeId));
    } else if (price.open) {
      this.edit(() => this.draft.add(price, this.host.rules().maxLegs));
    }
  }

  remove(unwanted: (leg: Leg) => boolean) {
    this.guard.raise(); // The next leg moves up.
    this.edit(() => this.draft.remove(unwanted));
  }

  typeStake(text: string) {
    this.edit(() => {
      this.draft.stake.value = text;
    });
  }

  setStake(amount: number) {
    this.typeStake(stakeText(amount, this.digits));
  }

  choose(oddsChange: OddsChange) {
    this.edit(() => this.draft.choose(oddsChange));
  }

  /** Puts a bet's selections and stake back, as after its rejection. */
  refill({ legs, stake }: Bet) {
    this.guard.raise();
    this.edit(() => {
      for (const { outcomeId, eventId, names, odds } of legs) {
        this.draft.add({ outcomeId, eventId, names, odds, open: true, live: false }, this.host.rules().maxLegs);
      }
      this.setStake(stake);
    });
  }

  async reprice(read: (outcomes: number[]) => Promise<Price[]>) {
    const [asked, verdicts] = [this.draft.legs.value.map((leg) => leg.outcomeId), this.verdicts];
    const prices = asked.length > 0 ? await read(asked) : [];
    if (!this.locked && verdicts === this.verdicts) {
      const question = () => JSON.stringify([this.step, this.draft.legs.value.map((leg) => leg.offered)]);
      const before = question();
      this.draft.reprice(asked, prices);
      if (question() !== before) {
        this.oddsGuard.raise();
      }
    }
  }

  /** The slip's one button, which accepts new odds or else places the bet. */
  press() {
    if (!this.guard.admits() || !this.oddsGuard.admits()) {
      return;
    }
    const { step, stake, stakeProblem } = this;
    if (step === "accept") {
      this.guard.raise();
      this.edit(() => this.draft.acceptOdds());
    } else if (step === "place" && stake && !stakeProblem) {
      const legs = this.draft.legs.value.map(({ outcomeId, odds }) => ({ outcomeId, odds }));
      this.guard.raise();
      this.refusal.value = undefined;
      this.draft.note.value = undefined;
      this.sender.send({ stake, legs, oddsChange: this.draft.oddsChange.value, realityChecked: this.realityChecked });
    } else if (step === "place") {
      this.refusal.value = stakeProblem;
    }
  }

  /** Ends a reality check. Going on places no bet: the next press carries the answer. */
  endRealityCheck(goOn: boolean) {
    this.realityChecked = goOn;
    this.refusal.value = undefined;
    this.guard.raise();
  }

  closeReceipt() {
    this.receipt.value = undefined;
    this.guard.raise();
  }

  private edit(change: () => void) {
    if (!this.locked) {
      batch(() => {
        this.refusal.value = undefined;
        this.receipt.value = undefined;
        change();
      });
    }
  }

  private conclude(verdict: Verdict) {
    this.verdicts++;
    this.guard.raise();
    if ("bet" in verdict) {
      this.realityChecked = false;
      this.receipt.value = verdict.bet;
      this.draft.clear();
    } else if ("refusal" in verdict) {
      this.draft.blame(verdict.refusal);
      this.refusal.value = verdict.refusal;
    } else {
      this.refusal.value = { reason: verdict.failure };
    }
    this.host.answered();
  }
}
