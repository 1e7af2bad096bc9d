import type { Step } from "../../generated/player";
import type { Api } from "../net/api";
import { type Connection, isWalletDown } from "../net/connection";
import { Phase, type Settled } from "../net/protocol";
import { Stage } from "../stage/stage";
import type { Words } from "../text";
import { pause } from "../wait";
import type { PlayState } from "./playstate";
import { isBought } from "./spinrules";

const winNewsMs = 8000;

/** Takes a round from its first step to its end: shows each step, and then has it paid. */
export class Showing {
  private winNewsEnds?: number;

  constructor(
    private readonly state: PlayState,
    private readonly api: Api,
    private readonly words: Words,
  ) {}

  async finishRound(connection: Connection, first: Step) {
    if (first.grantId !== this.state.free.chosen.value?.grantId) {
      this.state.free.choose(first.grantId); // It was started before a reload, or on another device.
    }
    this.state.bought.value = isBought(this.state.stage.math.paytable, first) ? first.bet : undefined;
    this.state.freeSpinsRun = false;
    this.state.watcher?.roundStarted(first);
    let reply: Step | Settled = first;
    while ("grid" in reply) {
      this.state.unpaid.value = reply.final ? undefined : reply;
      await this.show(connection, reply);
      if (reply.final) {
        break;
      }
      reply = await this.pay(connection, reply);
    }
    this.state.unpaid.value = undefined;
    if (reply.winOnItsWay) {
      this.tellOfWinOnItsWay();
    }
    this.state.autoplay.endRound(first.grantId ? 0 : first.bet, this.state.stage.roundWin.value);
    await this.state.stage.celebrate(connection.signal);
    this.state.bought.value = undefined;
    this.state.watcher?.roundEnded(this.state.stage.roundWin.value);
  }

  /** Pays the step that is on the reels, and a last one even if it has not got there. */
  async payShownStep(connection: Connection) {
    const known = this.state.unpaid.value;
    // An ack needs no answer from a seamless wallet, as a recover does.
    const { round } = await connection
      .recover()
      .catch((error) => (isWalletDown(error) && typeof known === "object" ? { round: known } : Promise.reject(error)));
    const shown = this.state.stage.step.value;
    if (round && (!round.hasNext || (shown?.roundId === round.roundId && shown.step === round.step))) {
      this.state.answered((await connection.ack(round)).balance);
    }
  }

  /** For a round whose start this page did not see: loads its earlier steps, and the math it was drawn under. */
  async rebuildStage(connection: Connection, step: Step) {
    const replay = await this.api.replay(step.roundId);
    connection.signal.throwIfAborted();
    this.state.currentStage.value = new Stage(replay, this.words, this.state.pace);
    this.state.stage.resume(replay.steps.slice(0, step.step));
  }

  /** The news outlasts the next spin, which in autoplay comes at once. */
  private tellOfWinOnItsWay() {
    this.state.winOnItsWay.value = true;
    clearTimeout(this.winNewsEnds);
    this.winNewsEnds = window.setTimeout(() => {
      this.state.winOnItsWay.value = false;
    }, winNewsMs);
  }

  private async show(connection: Connection, step: Step) {
    if (!this.state.stage.fits(step)) {
      await this.rebuildStage(connection, step);
    }
    if (this.state.stage.has(step)) {
      return;
    }
    if (step.phase === Phase.freeSpin) {
      if (this.state.freeSpinsRun || this.state.autoplay.running.value) {
        await pause(this.state.pace.scaled(300), connection.signal);
      } else {
        await this.state.awaitPress(connection, "free_spin");
        this.state.freeSpinsRun = true;
        this.state.pace.nextScene();
      }
    }
    await this.state.stage.play(step, connection.signal);
  }

  private async pay(connection: Connection, step: Step): Promise<Step | Settled> {
    const reply = await connection.ack(step);
    this.state.answered(reply.balance);
    if (step.grantId) {
      this.state.free.countWin(step.grantId, step.stepWin);
    } else {
      this.state.totals.add(step.stepWin);
    }
    return reply;
  }
}
