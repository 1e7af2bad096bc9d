import type { Seed, Step } from "../../generated/player";
import { StoredValue } from "../storage";

export const maxReceipts = 200;
/** How many of the latest rounds are kept as they were shown. */
const maxSeenRounds = 200;
/** The most that one seed draws. */
export const roundsPerSeed = 10_000;

/** What this browser knows of a seed without the server's word for it. */
export interface Receipt {
  commitment: string;
  /** It was chosen after the commitment had come. */
  clientSeed: string;
  /** Whether the server has taken the pair. Until then, another device may give that commitment its own client seed. */
  taken: boolean;
  /** The highest counter seen, and its round. */
  counter: number;
  roundId?: number;
  /** Each time that a round's counter was not the next one. */
  surprises: { expected: number; got: number }[];
  /** It ended early, and not at this browser's wish. That is how a server would dodge a round that it foresaw. */
  cutShort?: boolean;
  /** This browser has changed or revealed it, so its end is no surprise. */
  givenUp?: boolean;
}

/** A round as it began on this screen. */
export type SeenRound = Pick<Step, "roundId" | "bet" | "grid"> & { commitment: string; counter: number; free: boolean };

declare global {
  interface Window {
    /** How the verify page asks the game that opened it. In a frame, that has other storage than a tab, or none. */
    slotdReceipts?: Receipts;
  }
}

/** Whether this browser was shown a seed's round as it was played. */
export const wasSeen = (receipt: Receipt, counter: number) =>
  counter <= receipt.counter && !receipt.surprises.some(({ expected, got }) => counter >= expected && counter < got);

/** The receipts of the seeds that were used last, for all players and games of this browser. */
export class Receipts {
  private readonly stored = new StoredValue<Receipt[]>(() => localStorage, "slotd:receipts");
  private readonly rounds = new StoredValue<SeenRound[]>(() => localStorage, "slotd:seen-rounds");

  /** The latest rounds, of any seed. */
  get seen() {
    return this.rounds.get() ?? [];
  }

  get(commitment: string) {
    return this.stored.get()?.find((receipt) => receipt.commitment === commitment);
  }

  /** The receipt of a seed that the server has taken, which is the only kind to hold it to. */
  taken(commitment: string) {
    const receipt = this.get(commitment);
    return receipt?.taken ? receipt : undefined;
  }

  /** The receipt of a seed, if this browser chose its client seed. */
  of(seed: Seed | undefined) {
    const receipt = seed && this.get(seed.commitment);
    return receipt?.clientSeed === seed?.clientSeed ? receipt : undefined;
  }

  put(receipt: Receipt) {
    this.stored.set([...this.without(receipt.commitment), receipt].slice(-maxReceipts));
  }

  drop(commitment: string) {
    this.stored.set(this.without(commitment));
  }

  /** Notes the round that a spin with a commitment has started. */
  count(commitment: string | undefined, { counter: got = 0, roundId, bet, grid, step, grantId }: Step) {
    const receipt = commitment && this.get(commitment);
    if (!receipt || (got === receipt.counter && roundId === receipt.roundId)) {
      return;
    }
    const expected = receipt.counter + 1;
    const surprises = got === expected ? receipt.surprises : [...receipt.surprises, { expected, got }];
    this.put({ ...receipt, surprises, cutShort: undefined, ...(got >= expected && { counter: got, roundId }) });
    if (step === 0) {
      const round = { roundId, commitment: receipt.commitment, counter: got, bet, free: !!grantId, grid };
      this.rounds.set([...this.seen, round].slice(-maxSeenRounds));
    }
  }

  /** Notes that the server draws no more rounds from a seed. */
  end(seed: Seed) {
    const receipt = this.of(seed);
    if (receipt && !receipt.givenUp && !receipt.cutShort && receipt.counter < roundsPerSeed) {
      this.put({ ...receipt, cutShort: true });
    }
  }

  giveUp(commitment: string, givenUp = true) {
    const receipt = this.get(commitment);
    if (receipt) {
      this.put({ ...receipt, givenUp });
    }
  }

  private without(commitment: string) {
    return (this.stored.get() ?? []).filter((receipt) => receipt.commitment !== commitment);
  }
}
