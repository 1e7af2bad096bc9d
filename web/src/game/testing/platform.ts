import type { BetMode, Step } from "../../generated/player";
import { type FreeGrant, Phase, type Refusal, type Reply, type Spin } from "../net/protocol";
import type { Centrifuge, Command } from "./centrifuge";
import { SeedKeeper } from "./seeds";

/** What goes wrong with one command. An error is Centrifugo's answer in place of the platform's. */
type Fault = "lose_command" | "lose_reply" | { code: number; message: string };

const names: Record<number, "recover" | "ack" | "spin"> = { 1001: "recover", 1010: "ack", 1011: "spin" };

/** One player's side of docs/integrate/player-protocol.md, in memory. */
export class Platform {
  balance = 1000;
  seamless = false;
  /** Whether a seamless wallet has stopped answering, and how many recovers have come. */
  walletDown = false;
  recovers = 0;
  /** The steps of each new round. A single step that wins nothing ends with its spin. */
  script: Partial<Step>[] = [{ final: true }];
  modes: BetMode[] = [];
  readonly seeds = new SeedKeeper();
  readonly grants: FreeGrant[] = [];
  /** Every spin that the page has sent, and those that started a round. */
  readonly sent: Spin[] = [];
  readonly placed: Spin[] = [];
  /** Each call of `/leave`, with how things stood. */
  readonly departures: { client: string; balance: number; connected: boolean }[] = [];
  /** Each is used up by one command of its kind. */
  readonly faults = { recover: [] as Fault[], ack: [] as Fault[], spin: [] as Fault[] };
  readonly refusals: Omit<Refusal, "reqId" | "balance">[] = [];
  /** The steps of the last round that have been paid, and those still to be. */
  paid: Step[] = [];
  unpaid: Step[] = [];

  serve(client: Centrifuge) {
    client.onCommand = (command) => {
      const name = names[command.code] ?? "recover";
      if (name === "spin") {
        this.sent.push(command.data as Spin);
      }
      const fault = this.faults[name].shift();
      if (typeof fault === "object") {
        throw fault;
      }
      const reply = fault !== "lose_command" && this[name](command);
      if (reply && !fault) {
        client.push(reply);
      }
    };
  }

  private recover(): Reply {
    this.recovers++;
    if (this.walletDown) {
      throw { code: 1000, message: "retry" };
    }
    const { balance, unpaid } = this;
    const freeRounds = structuredClone(this.grants);
    return {
      code: -1001,
      data: { freeRounds, balance, jackpot: 0, round: unpaid[0] ?? null, session: { seconds: 0, net: 0 } },
    };
  }

  private spin({ data }: Command): Reply {
    const spin = data as Spin;
    const { reqId, bet, grantId, mode } = spin;
    const cost = this.modes.find(({ name }) => name === mode)?.cost;
    const refusal = this.refusalOf(spin);
    if (refusal) {
      return { code: -1011, data: { ...refusal, reqId, balance: this.balance } };
    }
    const grant = this.grantOf(spin);
    if (grant) {
      Object.assign(grant, { played: grant.played + 1, left: grant.left - 1 });
    } else {
      this.balance -= bet;
    }
    const roundId = this.placed.push(spin);
    const counter = this.seeds.draw(spin.commitment);
    const [first, ...rest] = this.script.map((fields, step) => ({
      ...losingStep,
      ...{ roundId, reqId, bet, grantId, counter, step, balance: this.balance, hasNext: step < this.script.length - 1 },
      ...(cost && { mode, baseBet: (bet * 100) / cost }),
      ...fields,
    }));
    if (!first) {
      throw new Error("the script has no steps");
    }
    this.paid = [];
    this.unpaid = first.final ? [] : [first, ...rest];
    return { code: -1011, data: first };
  }

  private grantOf({ grantId }: { grantId?: number }) {
    return this.grants.find((grant) => grant.grantId === grantId);
  }

  private refusalOf({
    reqId,
    bet,
    grantId,
    mode,
    baseBet,
    commitment,
  }: Spin): Omit<Refusal, "reqId" | "balance"> | undefined {
    const earlier = this.placed.find((spin) => spin.reqId === reqId);
    if (earlier) {
      return { reason: earlier.bet === bet ? "settled" : "conflict" };
    }
    if (mode && !this.modes.some(({ name }) => name === mode)) {
      return { reason: "mode_off" };
    }
    if (baseBet && !this.modes.some(({ name, cost }) => name === mode && baseBet * cost === bet * 100)) {
      return { reason: "invalid_bet" };
    }
    const grant = this.grantOf({ grantId });
    if (grant && (grant.left === 0 || grant.bet !== bet)) {
      return { reason: grant.left === 0 ? "no_free_round" : "invalid_bet" };
    }
    if (bet > 0 && !this.seeds.fits(commitment)) {
      return { reason: "seed_changed" };
    }
    return bet === 0 ? { reason: "invalid_bet" } : this.refusals.shift();
  }

  private ack({ data }: Command): Reply {
    const { roundId } = data as Step;
    for (const step of this.unpaid.splice(0, 1)) {
      this.balance += step.stepWin;
      this.paid.push(step);
      const grant = this.grantOf(step);
      if (grant) {
        grant.win += step.stepWin;
      }
    }
    const [{ balance, walletDown: winOnItsWay }, [next]] = [this, this.unpaid];
    return { code: -1010, data: next ? { ...next, balance } : { roundId, balance, settled: true, winOnItsWay } };
  }
}

export const losingStep = {
  phase: Phase.mainSpin,
  freeNo: 0,
  freeTotal: 0,
  grid: [["A"]],
  wins: [],
  multiplier: 100,
  stepWin: 0,
  jackpotWin: 0,
};
