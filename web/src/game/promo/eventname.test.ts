import { expect, test } from "vitest";
import { wordsFor } from "../text";
import { eventName } from "./eventname";

test.each([
  ["en", "boss_kill", "Boss kill"],
  ["en", "arena.bossKill", "Arena boss kill"],
  ["zh", "FIRST_DEPOSIT", "首次充值"],
  ["zh", "sign-up", "注册"],
  ["zh", "击杀", "击杀"],
  ["en", "constructor", "Constructor"],
  ["en", "__", "__"],
])("in %s, the event %s reads %s", (lang, kind, name) => {
  expect(eventName(wordsFor(lang), kind)).toBe(name);
});
