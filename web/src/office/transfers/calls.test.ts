import { expect, test } from "vitest";
import { hasSlotRound, shortId } from "./calls";

test("a bet and its win are told apart by a start of their ids, and other ids stay short", () => {
  const ids = ["019b7a3c-1f2e-7abc-9d3e-0123456789ab", "019b7a3c-1f2e-7abc-8f10-ba9876543210"];
  expect(ids.map(shortId)).toEqual(["019b7a3c-1f2e-7abc-9d3e", "019b7a3c-1f2e-7abc-8f10"]);
  expect(shortId("c2a4e6f8-1f2e-5abc-9d3e-0123456789ab")).toBe("c2a4e6f8");
});

test.each([
  ["bet", "done", "ox", true],
  ["win", "sent", "ox", true],
  ["bet", "sent", "ox", false],
  ["bet", "failed", "ox", false],
  ["bet", "rolled_back", "ox", false],
  ["rollback", "done", "ox", false],
  ["bet", "done", "sports", false],
  ["win", "done", "sports", false],
] as const)("a %s that is %s in %s has a slot round: %s", (kind, status, gameId, has) => {
  expect(hasSlotRound({ kind, status, gameId })).toBe(has);
});
