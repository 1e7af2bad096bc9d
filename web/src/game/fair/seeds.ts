import { computed, type Signal, signal } from "@preact/signals";
import type { Rules, Seeds } from "../../generated/player";
import type { Api } from "../net/api";
import { Denied, Refused } from "../net/http";
import type { Link } from "../net/link";
import { faultOfClientSeed, randomClientSeed } from "./clientseed";
import { Receipts } from "./receipts";

/** A seed with so many is played no more, which bounds its receipt. */
const maxSurprises = 20;

/** The player expects a provably fair round, and the game has none. */
export class TurnedOff extends Error {}

/** What came of the player's own choice. With "moved", the commitment that they saw is no longer the next one. */
export type Change =
  NonNullable<ReturnType<typeof faultOfClientSeed>> | "changed" | "moved" | "round_open" | "off" | "expired" | "failed";

/**
 * The player's seeds in this game. Play goes on only under one whose client seed this browser chose.
 *
 * A client seed goes with one commitment only. A server that has heard it could fit any later seed to it.
 */
export class PlayerSeeds {
  /** The server's latest word. It may be out of date, and then a spin is refused. */
  readonly known = signal<Seeds | undefined>(undefined);
  /** Whether rounds have been provably fair at any time since the page loaded. */
  readonly offered = signal(false);
  readonly receipts = new Receipts();
  /** Whether the player takes the next round to be provably fair. Only telling them otherwise ends that. */
  expected = false;

  constructor(
    rules: Signal<Rules>,
    private readonly api: Api,
    private readonly link: Link,
  ) {
    computed(() => rules.value.market.provablyFair).subscribe((on) => on && this.expect());
  }

  expect() {
    this.expected = true;
    this.offered.value = true;
  }

  async read() {
    return this.learn(await this.api.seeds(this.link.clientId));
  }

  /** What a spin must carry, with a new seed chosen if need be. It asks the server only if it must, or is in doubt. */
  async commitment(inDoubt: boolean, wanted: AbortSignal): Promise<string | undefined> {
    if (!inDoubt && (!this.expected || this.playable)) {
      return this.expected ? this.playable : undefined;
    }
    const { next } = await this.read();
    wanted.throwIfAborted(); // A page that has been taken over must leave the seeds alone.
    if (!next) {
      if (this.expected) {
        throw new TurnedOff();
      }
      return undefined;
    }
    if (!this.playable) {
      const unanswered = this.receipts.get(next.commitment);
      await this.pair(next.commitment, unanswered && !unanswered.taken ? unanswered.clientSeed : randomClientSeed());
    }
    if (!this.playable) {
      throw new Error("the server has not made the chosen seed the active one");
    }
    return this.playable;
  }

  /** Pairs the player's own seed with the commitment that they were shown, and with no other. */
  async change(commitment: string, clientSeed: string): Promise<Change> {
    const fault = faultOfClientSeed(clientSeed);
    if (fault) {
      return fault;
    }
    let failure: unknown;
    const seeds = await this.pair(commitment, clientSeed).catch((error) => {
      failure = error;
      return this.read().catch(() => undefined);
    });
    if (!seeds) {
      return failure instanceof Denied ? "expired" : "failed";
    }
    if (seeds.active?.commitment === commitment && seeds.active.clientSeed === clientSeed) {
      return "changed";
    }
    if (seeds.next?.commitment !== commitment) {
      return seeds.next ? "moved" : "off";
    }
    if (failure instanceof Refused) {
      return failure.code === "conflict" ? "round_open" : "unprintable"; // The server's Unicode may be older.
    }
    return "failed";
  }

  /** The active seed's commitment, if the page may play under it. */
  private get playable() {
    const active = this.known.peek()?.active;
    const receipt = this.receipts.of(active);
    return receipt && !active?.spent && receipt.surprises.length < maxSurprises ? receipt.commitment : undefined;
  }

  /** The receipt is written first, so that the seed is known as this browser's even if the reply is lost. */
  private async pair(commitment: string, clientSeed: string) {
    const [before, left] = [this.receipts.get(commitment), this.known.peek()?.active?.commitment ?? ""];
    this.receipts.giveUp(left);
    this.receipts.put({ commitment, clientSeed, taken: false, counter: 0, surprises: [] });
    try {
      return this.learn(await this.api.chooseSeed(commitment, clientSeed, this.link.clientId));
    } catch (error) {
      if (error instanceof Refused) {
        this.receipts.giveUp(left, false);
      }
      if (error instanceof Refused && before) {
        this.receipts.put(before); // That one may have got there after all.
      } else if (error instanceof Refused) {
        this.receipts.drop(commitment);
      }
      throw error;
    }
  }

  private learn(seeds: Seeds) {
    const receipt = this.receipts.of(seeds.active);
    if (receipt && !receipt.taken) {
      this.receipts.put({ ...receipt, taken: true });
    }
    for (const ended of [...seeds.past, ...(seeds.active?.spent ? [seeds.active] : [])]) {
      this.receipts.end(ended);
    }
    if (seeds.provablyFair) {
      this.expect();
    }
    this.known.value = seeds;
    return seeds;
  }
}
