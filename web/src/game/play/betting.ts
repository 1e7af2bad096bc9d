import type { Step } from "../../generated/player";
import { type PlayerSeeds, TurnedOff } from "../fair/seeds";
import { type Connection, isWalletDown } from "../net/connection";
import { Denied } from "../net/http";
import type { Link } from "../net/link";
import type { Refusal, Spin } from "../net/protocol";
import { newReqId } from "../net/reqid";
import { pause } from "../wait";
import type { PendingSpin } from "./pendingspin";
import type { PlayState } from "./playstate";

const limitNotices = { balance: "limit_reached", daily_loss: "daily_loss", merchant: "merchant_limit" } as const;
/** The lobby gives the levels and the rules. It may learn of a change this long after the game server that refuses. */
const lobbyLagMs = 1000;
/** The wait before each try at a seed. A game server's settings may be a second behind the lobby's. */
const seedWaitsMs = [0, 0, 500, 1000, 1500];
/** After this long no further try begins, since the player may no longer expect the bet. */
const seedPatienceMs = 10_000;

const wantsOtherSeed = (reply: Step | Refusal) => "reason" in reply && reply.reason === "seed_changed";

/** Starts rounds: waits for a press or for autoplay, sends the spin, and tells of a refusal. */
export class Betting {
  constructor(
    private readonly state: PlayState,
    private readonly link: Link,
    private readonly seeds: PlayerSeeds,
  ) {}

  /** Returns the first step, or nothing after a refusal. */
  async startRound(connection: Connection, pending: PendingSpin, resent?: Spin): Promise<Step | undefined> {
    const spin = resent ?? { reqId: newReqId(), ...(await this.takeBet(connection)) };
    this.state.stage.spin();
    // It goes as it went before, since only the answer to that says whether it was placed.
    let reply = resent && (await this.send(connection, pending, resent));
    if (!reply || wantsOtherSeed(reply)) {
      reply = await this.sendUnderSeed(connection, pending, spin, !!reply);
    }
    if (!reply) {
      return;
    }
    if ("grid" in reply) {
      this.betPlaced();
      if (reply.grantId) {
        this.state.free.countRound(reply.grantId);
      } else {
        this.state.totals.add(-reply.bet);
      }
      return reply;
    }
    await this.refused(connection, spin, reply);
  }

  betPlaced() {
    this.state.realityChecked = false;
    this.state.cooldown.hold(this.state.rules.value.market.minSpinMs);
    this.state.keepRulesFresh();
  }

  /** Every try has the press's one reqId, so at most one starts a round. Without a reply, the player has been told why. */
  private async sendUnderSeed(connection: Connection, pending: PendingSpin, spin: Spin, inDoubt: boolean) {
    const giveUpAt = performance.now() + seedPatienceMs;
    for (const [tries, waitMs] of seedWaitsMs.entries()) {
      if (performance.now() > giveUpAt) {
        break;
      }
      if (waitMs > 0) {
        await pause(waitMs, connection.signal);
      }
      let commitment: string | undefined;
      try {
        commitment = await this.seeds.commitment(inDoubt || tries > 0, connection.signal);
      } catch (error) {
        connection.signal.throwIfAborted();
        if (error instanceof Denied) {
          throw error;
        }
        if (error instanceof TurnedOff) {
          await this.state.showNotice(connection, { reason: "fair_off" });
          this.seeds.expected = false;
          return;
        }
        continue;
      }
      connection.signal.throwIfAborted();
      const reply = await this.send(connection, pending, pending.begin({ ...spin, commitment }));
      if (!wantsOtherSeed(reply)) {
        return reply;
      }
      this.reloadRulesIn(lobbyLagMs); // The math may have changed.
    }
    await this.state.showNotice(connection, { reason: "seed_changed" });
  }

  private async send(connection: Connection, pending: PendingSpin, spin: Spin) {
    this.state.unpaid.value = "unknown";
    const reply = await connection.spin(spin);
    pending.forget();
    this.state.unpaid.value = undefined;
    this.state.answered(reply.balance);
    if ("grid" in reply) {
      this.seeds.receipts.count(spin.commitment, reply);
    }
    return reply;
  }

  private async refused(connection: Connection, spin: Spin, refusal: Refusal) {
    const { reason, limit, dailyLoss, retryAfterMs = 0, session } = refusal;
    this.state.hold();
    if (session) {
      this.state.totals.set(session);
    }
    if (reason === "no_free_round" || (reason === "invalid_bet" && spin.grantId)) {
      return; // The recover that follows tells what has become of the grant.
    }
    const lobbyKnowsAt = performance.now() + lobbyLagMs;
    if (reason === "mode_off") {
      this.state.modes.withdraw(spin.mode);
    }
    if (reason === "too_fast") {
      this.state.cooldown.refused(retryAfterMs); // The spin is not sent again: by then the player may not want it.
    } else {
      const price = spin.mode ? spin.bet : undefined;
      await this.state.showNotice(connection, {
        reason: (limit && limitNotices[limit]) ?? reason,
        dailyLoss,
        session,
        price,
      });
    }
    const lagLeftMs = Math.max(lobbyKnowsAt - performance.now(), 0);
    if (reason === "invalid_bet") {
      this.state.waitingFor.value = "wait";
      await pause(lagLeftMs, connection.signal);
      this.link.reconnect(); // The levels have changed, and come with a connect.
    } else {
      this.reloadRulesIn(lagLeftMs); // A refusal may be the first sign of a new rule.
    }
  }

  private reloadRulesIn(ms: number) {
    setTimeout(() => void this.state.reloadRules(), ms);
  }

  private async takeBet(connection: Connection) {
    const { autoplay, free } = this.state;
    if (free.question.value) {
      autoplay.stop();
    }
    if (autoplay.left.value) {
      await pause(this.state.pace.scaled(400), connection.signal);
    }
    if (!autoplay.left.value) {
      autoplay.stop();
      this.state.bet.offer(); // A recovered round's bet may not be one of today's levels.
    }
    if (this.state.cooldown.msLeft > 0) {
      this.state.waitingFor.value = "wait";
    }
    await this.state.cooldown.wait(connection.signal);
    const purchase = autoplay.left.value ? undefined : await this.awaitBet(connection);
    this.state.waitingFor.value = "busy";
    this.state.bought.value = purchase?.price;
    const grant = purchase ? undefined : free.chosen.value;
    const offer = grant ? undefined : (purchase ?? this.state.modes.ante.value);
    return {
      bet: offer?.price ?? this.state.nextBet,
      mode: offer?.mode.name,
      baseBet: offer?.baseBet,
      grantId: grant?.grantId,
      auto: autoplay.beginRound(),
      realityChecked: this.state.realityChecked,
    };
  }

  /** Commands go one at a time, so a press that comes while the balance is being asked for waits for that answer. */
  private async awaitBet(connection: Connection) {
    let waiting = true;
    const press = this.state.awaitPress(connection, "bet").finally(() => {
      waiting = false;
    });
    press.catch(() => {}); // It is awaited below, but may fail before that.
    while (waiting) {
      if (this.state.balanceIsStale) {
        this.state.balanceIsStale = false;
        // Most failures are nothing to tell the player: the next reply has the balance too.
        await connection.recover().then(
          ({ balance, freeRounds }) => {
            this.state.answered(balance);
            this.state.free.set(freeRounds);
          },
          (error) => isWalletDown(error) && Promise.reject(error),
        );
      } else {
        const stale = new Promise<void>((done) => {
          this.state.onStaleBalance = done;
        });
        await Promise.race([press, stale]);
      }
    }
    const purchase = await press;
    connection.signal.throwIfAborted();
    return purchase;
  }
}
