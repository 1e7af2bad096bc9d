import { toChildArray } from "preact";
import { expect, test } from "vitest";
import type { GameBetMode, Settings } from "../../generated/admin";
import { LossWarning } from "./returns";

const mode = (name: string, game: number, betLevels = [100]): GameBetMode => ({ name, cost: 200, betLevels, game });

/** The warning's words for a game that returns 96%, with a rebate for each VIP level. */
function warning(rebates: number[], ...betModes: GameBetMode[]) {
  const returns = rebates.map((rebate, vipLevel) => ({ vipLevel, game: 9600, rebate, total: 9600 + rebate }));
  const notice = LossWarning({ settings: { returns, betModes } as Settings });
  return toChildArray(notice?.props.children).join("");
}

test("a bet mode is warned of once its RTP and any level's rebate reach 100%", () => {
  const modes = [mode("buy", 9700), mode("ante", 9800)];
  expect(warning([0, 199], ...modes)).toBe("");
  expect(warning([0, 200], ...modes)).toContain("100% or more in the bet mode ante, so");
  expect(warning([300], ...modes)).toContain("in the bet mode buy, ante, so");
});

test("a bet mode that nobody can play is not warned of", () => {
  expect(warning([200], mode("ante", 9800, []))).toBe("");
});

test("a game that loses by itself is warned of by its VIP levels", () => {
  expect(warning([0, 400], mode("ante", 9800))).toContain("At VIP level 1 players get back 100% or more");
});
