import type { Centrifuge } from "centrifuge";
import type { Step } from "../../generated/player";
import { pause } from "../wait";
import type { Recovered, Refusal, Reply, Settled, Spin, Welcome } from "./protocol";

const replyTimeoutMs = 6000;
const busy = 429;

/** The platform refused a command, and nothing changed. Any other failure leaves the outcome unknown. */
export class CommandError extends Error {}

/** Whether a recover failed because a seamless wallet did not give the balance. */
export const isWalletDown = (error: unknown) => error instanceof CommandError && error.message === "retry";

/** One connection's commands, sent one at a time. */
export class Connection {
  private readonly life = new AbortController();
  /** Aborts when the connection ends. */
  readonly signal = this.life.signal;
  private listener?: (message: Reply) => void;

  constructor(
    private readonly client: Centrifuge,
    readonly clientId: string,
    readonly welcome: Welcome,
  ) {}

  end() {
    this.life.abort();
  }

  receive(message: Reply) {
    this.listener?.(message);
  }

  recover(): Promise<Recovered> {
    return this.ask(1001, {}, (m) => (m.code === -1001 ? m.data : undefined));
  }

  spin(spin: Spin): Promise<Step | Refusal> {
    return this.ask(1011, spin, ({ data }) => ("reqId" in data && data.reqId === spin.reqId ? data : undefined));
  }

  /** Asks whether a spin started a round, by sending its reqId with a bet of zero, which can never start one. */
  async wasPlaced({ reqId }: Spin): Promise<boolean> {
    const reply = await this.spin({ reqId, bet: 0, auto: false, realityChecked: false });
    // A used reqId is refused before the bet is looked at. A grid is the first spin's own late reply.
    return "grid" in reply || reply.reason === "conflict" || reply.reason === "settled";
  }

  ack({ roundId, step }: Step): Promise<Step | Settled> {
    return this.ask(1010, { roundId, step }, ({ code, data }) =>
      code === -1010 && data.roundId === roundId && ("settled" in data || data.step === step + 1) ? data : undefined,
    );
  }

  /** Ignores messages that are not this command's reply, such as a late reply to an earlier connection. */
  private async ask<Answer>(code: number, data: object, answer: (m: Reply) => Answer | undefined): Promise<Answer> {
    this.signal.throwIfAborted();
    const asking = new AbortController();
    return new Promise<Answer>((resolve, reject) => {
      pause(replyTimeoutMs, asking.signal).then(() => reject(new Error("no reply")), reject);
      this.signal.addEventListener("abort", () => reject(this.signal.reason), { signal: asking.signal });
      this.listener = (message) => {
        const reply = answer(message);
        if (reply) {
          resolve(reply);
        }
      };
      this.publish({ code, ts: Date.now(), data }, asking.signal).catch(reject);
    }).finally(() => asking.abort());
  }

  private async publish(command: object, wanted: AbortSignal): Promise<void> {
    try {
      await this.client.publish(this.welcome.channel, command);
    } catch (error) {
      const { code = 0, message = "" } = error as { code?: number; message?: string };
      if (code !== busy) {
        throw code >= 400 ? new CommandError(message) : error;
      }
      await pause(300, wanted);
      await this.publish(command, wanted);
    }
  }
}
