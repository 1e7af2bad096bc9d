import { expect, test } from "vitest";
import type { Paytable } from "../../generated/player";
import { bells, everything } from "../testing/paytables";
import { wordsFor } from "../text";
import { themeOf } from ".";

const pictures = import.meta.glob("./*/*.svg");
const fileOf = (game: Paytable, symbol: string) => themeOf(game).art(symbol).url.split("/").slice(-2).join("/");

test("the plain theme has a picture for each role", () => {
  expect(everything.symbols.map((symbol) => fileOf(everything, symbol))).toEqual(
    ["wild", "wild2", "scatter", "chest", "wheel", "cash", "multiplier", "gem01", "gem02", "gem03", "gem04"].map(
      (name) => `plain/${name}.svg`,
    ),
  );
});

test("a scatter that awards no free spins does not promise them", () => {
  const game = { ...bells, symbols: ["scatter", ...bells.symbols], scatterPays: { 3: 100 } };
  expect(fileOf(game, "scatter")).toBe("plain/star.svg");
});

test.each([20, 21, 64])("%i symbols can be told apart, and only those that share a picture have labels", (count) => {
  const symbols = Array.from({ length: count }, (_, i) => `s${i}`);
  const art = symbols.map(themeOf({ ...bells, symbols }).art);
  expect(art.every(({ url }) => url)).toBe(true);
  expect(new Set(art.map(({ url, label }) => url + label)).size).toBe(count);
  expect(art.filter(({ label }) => label).length).toBe(Math.min(2 * (count - 20), count));
});

test("each symbol of a theme has a name in Chinese, unless it is a letter", () => {
  const unnamed = Object.keys(pictures)
    .map((path) => path.slice(2, -4).split("/"))
    .filter(([theme, file = ""]) => theme !== "plain" && !/^(backdrop|logo|mascot|[A-Z])$/.test(file))
    .filter(([theme = "", symbol = ""]) => wordsFor("zh").symbol(theme, symbol) === symbol);
  expect(unnamed).toEqual([]);
});
