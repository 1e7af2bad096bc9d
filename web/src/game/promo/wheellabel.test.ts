import { expect, test } from "vitest";
import { sectorsOf } from "./odds";
import { layOutLabel } from "./wheellabel";

test("a label gives up its caption, and then its picture, rather than leave its slice", () => {
  expect(layOutLabel(0.12, "$5.00")).toHaveProperty("text");
  expect(layOutLabel(1, "$10,000,000,000.00")).not.toHaveProperty("text");
  expect(layOutLabel(0.03, "$5.00")).toEqual({ distance: expect.any(Number), picture: expect.any(Number) });
  expect(layOutLabel(0.005, "$5.00")).toBeUndefined();
});

test("neighbouring slices differ in colour, with a locked award between them too", () => {
  for (let count = 2; count <= 12; count++) {
    const weights = [1, 0, ...Array<number>(count - 1).fill(1)];
    const colours = sectorsOf(weights.map((weight) => ({ code: "", name: "", kind: "money", amount: 1, weight })))
      .filter(({ size }) => size > 0)
      .map(({ colour }) => colour);
    expect(colours.filter((colour, i) => colour === colours.at(i - 1))).toEqual([]);
  }
});
