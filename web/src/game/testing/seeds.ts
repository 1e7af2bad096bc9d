import type { Seed, Seeds } from "../../generated/player";
import { Refused } from "../net/http";

/** What goes wrong with one choice of a seed. With "move", it is refused and the next seed is replaced. */
type Fault = "lose_request" | "lose_reply" | "move" | "round_open";

/** The lobby's seeds of one player, and what a game server makes of a spin's commitment. */
export class SeedKeeper {
  on = false;
  /** What the game server still takes the setting to be. */
  lagging?: boolean;
  active?: Seed;
  readonly past: Seed[] = [];
  /** While it is set, reading the seeds fails with it. */
  failure?: Error;
  readonly faults: Fault[] = [];
  /** Every pair that has been sent, and the connection that each request has named. */
  readonly heard: { commitment: string; clientSeed: string }[] = [];
  readonly clients: (string | undefined)[] = [];
  private made = 1;

  async show(client?: string): Promise<Seeds> {
    this.clients.push(client);
    if (this.failure) {
      throw this.failure;
    }
    const active = this.active && { ...this.active, spent: this.active.spent || !this.on };
    return { provablyFair: this.on, active, next: this.on ? this.next : undefined, past: this.past };
  }

  async choose(commitment: string, clientSeed: string, client?: string): Promise<Seeds> {
    this.heard.push({ commitment, clientSeed });
    const fault = this.faults.shift();
    this.made += Number(fault === "move");
    if (fault === "lose_request") {
      throw new Error("no reply");
    }
    if (!this.on || commitment !== this.next.commitment || fault === "round_open") {
      throw new Refused("conflict");
    }
    this.activate(clientSeed);
    return fault === "lose_reply" ? Promise.reject(new Error("no reply")) : this.show(client);
  }

  /** Changes seeds, as another device can. */
  activate(clientSeed: string) {
    this.reveal();
    this.active = { ...this.next, clientSeed };
    this.made++;
  }

  reveal() {
    this.past.unshift(...(this.active ? [this.active] : []));
    this.active = undefined;
  }

  fits(commitment?: string) {
    return (this.lagging ?? this.on)
      ? !!commitment && commitment === this.active?.commitment && !this.active.spent
      : !commitment;
  }

  /** Takes the next counter. */
  draw(commitment?: string) {
    return commitment && this.active ? ++this.active.rounds : undefined;
  }

  private get next(): Seed {
    return { commitment: `c${this.made}`, paytable: "", strips: "", table: "calm.mid", rounds: 0 };
  }
}
