import { expect, test } from "vitest";
import { rate } from "../format";
import { describe, namesFor } from "./refusal";

test("bounds are given in the field's unit", () => {
  expect(describe({ least: 0, most: 2000 }, rate)).toBe("it must be from 0.0% to 20.0%");
  expect(describe({ problem: "it is above the cap", most: 475 }, rate)).toBe(
    "it is above the cap. Make it at most 4.75%",
  );
  expect(describe({ problem: "it is used twice" }, rate)).toBe("it is used twice");
});

test("a path leads to its field, though rows before it were removed", () => {
  const aliases = new Map([
    ["awards.1", "awards.4"],
    ["prizes.0.amount", "prize2"],
  ]);
  expect(namesFor("awards.1.name", aliases).slice(0, 3)).toEqual(["awards.4.name", "awards.4", "awards"]);
  expect(namesFor("awards.10.name", aliases)[0]).toBe("awards.10.name");
  expect(namesFor("prizes.0.amount", aliases)[0]).toBe("prize2");
  expect(namesFor("rebate.cap", aliases)).toContain("cap");
});
