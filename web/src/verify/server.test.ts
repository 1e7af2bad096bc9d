import { expect, test } from "vitest";
import type { RecordRound, SeedRecord } from "../generated/player";
import { commandFor, Uncheckable } from "./check";
import { fetchEvidence, NotRevealed, RecordApi } from "./server";

const round = (counter: number): RecordRound => ({
  counter,
  roundId: 100 + counter,
  bet: 20,
  table: "",
  key: "",
  win: 0,
  steps: [],
});

/** A server whose seed has five rounds. It notes where each record was asked to begin. */
function serving(counters: (from: number) => number[], seed: Partial<SeedRecord["seed"]> = {}) {
  const [api, asked] = [new RecordApi("token"), [] as number[]];
  api.math = async (_, name) => new File([], name);
  api.record = async (_, from = 0) => {
    asked.push(from);
    return {
      ...{ format: 1, gameId: "ox", currency: "USD", decimals: 2 },
      seed: { commitment: "c", paytable: "", strips: "", table: "", serverSeed: "s", rounds: 5, ...seed },
      rounds: counters(from).map(round),
    } as SeedRecord;
  };
  return { api, asked };
}

test.each([
  ["to its last round", (from: number) => [from, from + 1].filter((n) => n <= 5), [1, 3, 5]],
  ["until the server gives no more", (from: number) => (from === 1 ? [1, 2] : []), [1, 3]],
  ["until the server repeats itself", () => [1, 2], [1, 3]],
])("a seed is fetched %s", async (_, counters, froms) => {
  const { api, asked } = serving(counters);
  const { first, later } = await fetchEvidence(api, { commitment: "c" });
  const names = [first.file.name];
  for await (const { file } of later) {
    names.push(file.name);
  }
  expect([asked, names]).toEqual([froms, froms.map((from) => `seed-c-${from}.json`)]);
});

test.each([
  ["another round", [2], { roundId: 101 }],
  ["no round", [], { roundId: 101 }],
  ["another seed", [1], { commitment: "d" }],
])("a record of %s is not checked in place of the one that was asked for", async (_, counters, subject) => {
  await expect(fetchEvidence(serving(() => counters).api, subject)).rejects.toThrow(Uncheckable);
});

test("a secret seed is told apart from a fault", async () => {
  const { api } = serving(() => [], { serverSeed: undefined });
  await expect(fetchEvidence(api, { roundId: 101 })).rejects.toThrow(NotRevealed);
});

test("the command keeps a client seed as one word of text", () => {
  expect(commandFor([new File([], "a.json")], { clientSeed: "it's $HOME", rounds: 2, whole: true })).toBe(
    `slotd verify a.json --math . --client-seed='it'\\''s $HOME' --rounds=2 --whole`,
  );
});
