import { expect, test } from "vitest";
import { overall, type State } from "./state";

const at = (...states: State[]) => ({
  listed: true,
  stopped: false,
  merchants: states.map((state, index) => ({ merchantId: index + 1, state })),
});

test.each([
  ["Open to all", at("open", "open")],
  ["Open to 1 of 3", at("maintenance", "open", "maintenance")],
  ["Open only to those inside", at("maintenance", "disabled")],
  ["In maintenance", at("maintenance", "maintenance")],
  ["Open to nobody", at("maintenance", "no_bet_level")],
  ["Stopped for everyone", { ...at("stopped"), stopped: true }],
  ["Delisted", { ...at("delisted"), listed: false, stopped: true }],
])("a game reads “%s”", (text, game) => {
  expect(overall(game)[1]).toBe(text);
});
