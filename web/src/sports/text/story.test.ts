import { expect, test } from "vitest";
import type { Bet, BetLeg, BetOperation } from "../../generated/player";
import { aBet } from "../testing/bookmaker";
import { sportsWordsFor } from ".";
import { betStory, legStory } from "./story";

const words = sportsWordsFor("en");
const [leg] = aBet().legs as [BetLeg];
const result = (won: boolean, share = "0", deadHeat = "1"): BetLeg => ({
  ...leg,
  standing: "decided",
  result: { won, void: share, deadHeat },
});
const disputed: BetLeg = { ...leg, standing: "disputed" };
const operations: BetOperation[] = [{ number: 4, kind: "reverse", at: "", amount: 6000, wallet: -6000, debt: 0 }];

test.each<[Partial<Bet>, string]>([
  [{ placement: "pending", funds: "reserved" }, "Your stake is reserved"],
  [
    { placement: "rejected", funds: "reserved", rejectedFor: "timed_out" },
    "in time. Your stake of $20.00 is on its way back.",
  ],
  [{ placement: "rejected", funds: "released", rejectedFor: "closed" }, "Your stake of $20.00 has been given back."],
  [{ settlement: "ready", result: "won", returned: 6000 }, "$60.00 is waiting to be paid"],
  [{ settlement: "applied", result: "void", returned: 2000 }, "void, and your stake of $20.00 was given back"],
  [{ settlement: "applied", result: "won", returned: 6000, legs: [disputed] }, "No money moves until"],
  [{ settlement: "applied", result: "lost", legs: [disputed, result(false)] }, "This bet lost."],
  [
    { settlement: "correction_pending", operations },
    "open again until there is a new one. The earlier return of $60.00 was reversed.",
  ],
  [
    { settlement: "correction_pending", result: "partial", returned: 3000, operations },
    "was reversed. Your return of $30.00 is waiting",
  ],
])("a bet with %j says %j", (fields, says) => {
  expect(betStory(aBet(fields), words, true)).toContain(says);
});

test.each<[string, BetLeg]>([
  ["Void", result(false, "1")],
  ["Half won, half refunded", result(true, "0.5")],
  ["Half lost, half refunded", result(false, "0.5")],
  ["Lost · 25% refunded", result(false, "0.25")],
  ["Dead heat · pays 33.33%", result(true, "0", "0.333333")],
  ["Dead heat · pays 50% · 50% refunded", result(true, "0.5", "0.5")],
  ["Won · not confirmed yet", { ...result(true), standing: "unconfirmed" }],
  ["Result under review", disputed],
])("a leg says %j", (says, settled) => {
  expect(legStory(settled, words)).toBe(says);
});
