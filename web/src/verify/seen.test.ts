import { expect, test } from "vitest";
import type { SeenRound } from "../game/fair/receipts";
import type { RecordRound, SeedRecord } from "../generated/player";
import { differencesFromSeen } from "./seen";

const grid = [["A", "B", "C"]];
const step = { phase: 1, freeNo: 0, freeTotal: 0, grid, wins: [], multiplier: 100, win: 0, jackpotWin: 0 };
const round: RecordRound = { counter: 2, roundId: 70, bet: 100, table: "calm.mid", key: "", win: 0, steps: [step] };
const seen: SeenRound = { roundId: 70, commitment: "c1", counter: 2, bet: 100, free: false, grid };

function kinds(edit: Partial<RecordRound>, commitment = "c1") {
  const seed = { commitment, paytable: "", strips: "", table: "calm.mid", rounds: 2 };
  const record: SeedRecord = {
    format: 1,
    gameId: "",
    currency: "",
    decimals: 2,
    seed,
    rounds: [{ ...round, ...edit }],
  };
  return [...differencesFromSeen(record, [seen])].map(({ kind }) => kind);
}

test("a round as it was shown, or one that was not, is no fault", () => {
  expect([kinds({}), kinds({ counter: 1, roundId: 69 })]).toEqual([[], []]);
});

test("a true record of something else than was shown is caught", () => {
  expect(kinds({}, "c2")).toEqual(["seed"]);
  expect([kinds({ counter: 1 }), kinds({ roundId: 71 })]).toEqual([["counter"], ["counter"]]);
  expect([kinds({ bet: 20 }), kinds({ free: true })]).toEqual([["win"], ["win"]]);
  expect(kinds({ steps: [{ ...step, grid: [["A", "A", "A"]] }] })).toEqual(["step"]);
});
