import { expect, test } from "vitest";
import type { OutcomeBook, Ruling } from "../../generated/admin";
import { type Choice, choices, doubts, parseShare } from "./choices";

const undecided: Ruling = { standing: "undecided" };
const decided = (won: boolean): Ruling => ({ standing: "decided", result: { won, void: "0", deadHeat: "1" } });

function doubtsOf(chosen: Choice[], rulings: Ruling[] = []): string[] {
  const outcomes = chosen.map(
    (_, outcomeId): OutcomeBook => ({
      outcomeId,
      feedId: `${outcomeId}`,
      name: `Runner ${outcomeId}`,
      odds: 20_000,
      active: true,
      open: true,
      liability: 0,
      liabilities: [],
      ruling: rulings[outcomeId] ?? undecided,
    }),
  );
  const results = chosen.flatMap((choice, outcomeId) => {
    const { result } = choices[choice];
    return result ? { outcomeId, ...result, deadHeat: choice === "dead_heat" ? "0.5" : undefined } : [];
  });
  return doubts(outcomes, results).map(({ name }) => name);
}

test.each<[Choice[], string[]]>([
  [["won", "lost", "lost"], []],
  [["void", "void"], []],
  [["half_won", "half_lost"], []],
  [["dead_heat", "dead_heat", "lost"], []],
  [["won", "leave"], ["partial"]],
  [["lost", "lost"], ["noWinner"]],
  [["won", "won", "lost"], ["winners"]],
  [["dead_heat", "lost"], ["lonelyTie"]],
])("results %j have to be meant for %j", (chosen, expected) => {
  expect(doubtsOf(chosen)).toEqual(expected);
});

test("an outcome that is left keeps the result that stands", () => {
  const standing = [decided(true), decided(false)];
  expect(doubtsOf(["leave", "lost"], standing)).toEqual([]);
  expect(doubtsOf(["leave", "won"], standing)).toEqual(["winners", "correction"]);
});

test("a dead heat's share lies between 0 and 1, and keeps its digits", () => {
  expect(["0.50", " .25", "0.33333333333333333333"].map(parseShare)).toEqual(["0.5", "0.25", "0.33333333333333333333"]);
  expect(["", "0", "0.0", "1", "1.5", "0,5", "1/3", "50"].filter(parseShare)).toEqual([]);
});
