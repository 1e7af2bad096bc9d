import { expect, test } from "vitest";
import type { GameMath, Paytable, ScatterRule, Step } from "../../generated/player";
import { Phase } from "../net/protocol";
import { losingStep } from "../testing/platform";
import { shouldLinger } from "./suspense";

type FreeSpins = NonNullable<Paytable["feature"]>["freeSpin"];
const everyReel = [0, 1, 2, 3, 4];
const usual = {
  ...{ freeSpin: { scatter: 3, spins: 10 } as FreeSpins, reels: everyReel, free: false, spinsSoFar: 0 },
  ...{ parts: {} as Partial<Paytable>, fields: {} as Partial<Step> },
};
const longForm = (rule: ScatterRule, parts: Partial<Paytable> = {}) => ({
  freeSpin: {},
  parts: { scatters: { scatter: { spins: { 3: 10 }, ...rule } }, ...parts },
});
const betModes = { buy: { cost: 8000, buys: "freeSpin" as const }, ante: { cost: 125 } };

/** The reels that linger, for a row in which S is a scatter. */
function lingering(row: string, unusual: Partial<typeof usual>) {
  const { freeSpin, reels, free, spinsSoFar, parts, fields } = { ...usual, ...unusual };
  const math: GameMath = {
    paytable: {
      gameId: "ox",
      version: 1,
      grid: { rows: 1, cols: 5 },
      symbols: [],
      pays: {},
      feature: { freeSpin },
      ...parts,
    },
    paylines: [],
    scatterReels: free ? { main: [], free: reels } : { main: reels, free: [] },
  };
  const grid = [[...row].map((symbol) => (symbol === "S" ? "scatter" : symbol))];
  const step = { ...losingStep, roundId: 1, reqId: "", bet: 1, step: 0, balance: 0, hasNext: false, grid };
  const phase = free ? Phase.freeSpin : Phase.mainSpin;
  return everyReel.filter((col) =>
    shouldLinger(math, { ...step, phase, freeNo: Number(free), ...fields }, spinsSoFar, col),
  );
}

test.each<[string, string, Partial<typeof usual>, number[]]>([
  ["one more would trigger, and it does not come", "SAASA", {}, [4]],
  ["one more would trigger, and it comes", "SAASS", {}, [4]],
  ["each reel could bring it, until one has", "SSASA", {}, [2, 3]],
  ["two are missing", "SAAAS", {}, []],
  ["the last reel has no scatter", "SAASA", { reels: [0, 3] }, []],
  ["the game has no free spins", "SAASA", { freeSpin: undefined }, []],
  ["the least award counts", "SAAAA", { freeSpin: { awards: { 2: 5, 4: 10 } }, reels: [4] }, [4]],
  ["a free spin can retrigger", "SAASA", { free: true }, [4]],
  ["it cannot", "SAASA", { free: true, freeSpin: { scatter: 3, spins: 10, retrigger: false } }, []],
  ["the round has all the spins that it may", "SAASA", { free: true, spinsSoFar: 100 }, []],
  [
    "free spins have awards of their own",
    "SAASA",
    { free: true, freeSpin: { scatter: 3, spins: 10, rules: { awards: { 4: 5 } } } },
    [],
  ],
  ["the free spins were bought", "SAASS", { parts: { betModes }, fields: { mode: "buy" } }, []],
  ["an ante leaves them in doubt", "SAASA", { parts: { betModes }, fields: { mode: "ante" } }, [4]],
  ["another symbol counts as well", "SAAWA", longForm({ with: ["W"] }), [4]],
  ["with it they are won already", "SWSAA", longForm({ with: ["W"] }), [2]],
  ["a held cell does not count", "SAAWA", { ...longForm({ with: ["W"] }), fields: { extras: { held: [[0, 3]] } } }, []],
  ["the reel is held whole", "SAASW", { fields: { extras: { held: [[0, 4]] } } }, []],
  ["the reel is wild", "SAASW", { parts: { wildReels: [5] } }, []],
  ["a run can go on at one reel alone", "SSAAA", longForm({ count: "run" }, { ways: 1 }), [2]],
  ["another scatter could take the award away", "SAASA", longForm({ unless: "B" }), []],
  ["the scatter only pays", "SAASA", longForm({ spins: undefined, pays: { 3: 100 } }), []],
])("%s", (_, row, unusual, reels) => {
  expect(lingering(row, unusual)).toEqual(reels);
});
