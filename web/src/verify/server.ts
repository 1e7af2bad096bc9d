// Evidence from the server. It gives the records and the math, and is never asked for a verdict.

import { roundsPerSeed } from "../game/fair/receipts";
import { Denied, Http, Refused, withQuery } from "../game/net/http";
import type { Seed, SeedRecord } from "../generated/player";
import { type Evidence, type RecordFile, Uncheckable } from "./check";

const retryWaitsMs = [500, 2000];

/** What the page was opened for. */
export type Subject = { roundId: number } | { commitment: string };

export class NotRevealed extends Error {
  constructor(readonly seed: SeedRecord["seed"]) {
    super("the server seed is not revealed");
  }
}

export class RecordApi extends Http {
  /** `client` is the connection of the game that opened the page. While that plays, an expired token will do. */
  constructor(
    token: string,
    private readonly client?: string,
  ) {
    super(token);
  }

  record = (subject: Subject, from?: number) =>
    this.get<SeedRecord>(withQuery("/seed_record", { ...subject, from, client: this.client }));

  reveal = (commitment: string) => this.post<Seed>(withQuery("/reveal_seed", { client: this.client }), { commitment });

  async math(fingerprint: string, name: string) {
    const response = await fetch(`/math/${encodeURIComponent(fingerprint)}`);
    if (!response.ok) {
      throw new Error(`HTTP status ${response.status}`);
    }
    return new File([await response.blob()], name);
  }
}

/** A long check should not be lost to one busy moment. */
async function patiently<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  for (const waitMs of retryWaitsMs) {
    try {
      return await ask();
    } catch (error) {
      if (error instanceof Denied || error instanceof Refused) {
        throw error;
      }
      await new Promise((done) => setTimeout(done, waitMs));
    }
  }
  return ask();
}

export async function fetchEvidence(api: RecordApi, subject: Subject): Promise<Evidence> {
  const fetchRecord = async (from?: number): Promise<RecordFile> => {
    const record = await patiently(() => api.record(subject, from));
    const name = "roundId" in subject ? `round-${subject.roundId}` : `seed-${subject.commitment.slice(0, 8)}-${from}`;
    return { record, file: new File([JSON.stringify(record)], `${name}.json`) };
  };
  const first = await fetchRecord("roundId" in subject ? undefined : 1);
  const { seed, rounds } = first.record;
  if (!seed.serverSeed) {
    throw new NotRevealed(seed);
  }
  // A true record of something else, or of nothing, would pass.
  const asAsked =
    "roundId" in subject
      ? rounds.length === 1 && rounds[0]?.roundId === subject.roundId
      : seed.commitment === subject.commitment.toLowerCase();
  if (!asAsked) {
    throw new Uncheckable("the server sent another record than was asked for");
  }
  /** It ends early if the server gives no more. The verifier then finds rounds missing. */
  async function* later() {
    let [from, reached] = [1, rounds.at(-1)?.counter ?? 0];
    while (reached >= from && reached < Math.min(seed.rounds, roundsPerSeed)) {
      from = reached + 1;
      const next = await fetchRecord(from);
      reached = next.record.rounds.at(-1)?.counter ?? 0;
      yield next;
    }
  }
  const [paytable, strips] = await Promise.all([
    patiently(() => api.math(seed.paytable, "paytable.json")),
    patiently(() => api.math(seed.strips, "strips.json")),
  ]);
  return { paytable, strips, first, later: "roundId" in subject ? [] : later() };
}
