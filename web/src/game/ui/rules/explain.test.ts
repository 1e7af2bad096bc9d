import { describe, expect, test } from "vitest";
import type { Market, Paytable, Rules } from "../../../generated/player";
import { bells, everything, sweets } from "../../testing/paytables";
import { wordsFor } from "../../text";
import { explain } from "./explain";
import { splitAtPictures } from "./section";

const openMarket: Market = {
  ...{ fixedRtp: false, noAutoplay: false, noTurbo: false, sessionClock: false, netPosition: false },
  ...{ noFeatureBuy: false, noAnte: false, provablyFair: false },
  ...{ minSpinMs: 0, maxBet: 0, dailyLossLimit: 0, realityCheckMinutes: 0, breakMinutes: 0 },
};

/** Each section as text, by its id. */
function page(paytable: Paytable, { bet = 200, lang = "en", ...more }: Partial<Rules> & { bet?: number } = {}) {
  const rules: Rules = {
    ...{ paytable, paylines: paytable.paylines ?? [], scatterReels: { main: [], free: [] }, lang, market: openMarket },
    ...{ name: "", nickname: "", wsUrl: "", currency: "USD", decimals: 2, betLevels: [bet], jackpotSeed: 0 },
    ...{ rtp: { mode: "fixed" }, roundTimeoutSeconds: 60 },
    ...more,
  };
  const sections = explain(rules, bet, wordsFor(lang)).map(({ id, title, says, figure }) => {
    const cards = figure?.kind === "pays" ? figure.cards : [];
    const pays = cards.map(
      ({ symbols, note = [], pays }) => `[${[symbols.join("+"), note, ...pays].flat().join(" ")}]`,
    );
    return [id, [`${title}:`, ...says.filter(Boolean), ...pays].join(" ")] as const;
  });
  return Object.fromEntries(sections);
}

const whole = (...args: Parameters<typeof page>) => Object.values(page(...args)).join("\n");

test("a game is told of nothing that it lacks", () => {
  expect(whole({ ...bells, maxWinX: 100_000 })).not.toMatch(/wild|scatter|jackpot|free spin|cascade|multipl|ante|buy/i);
  expect(whole(sweets)).not.toMatch(/wild|jackpot|\blines?\b|\bways?\b|respin/i);
  expect(page({ ...bells, symbols: ["wild", ...bells.symbols] }).pays).toContain("stands in for every symbol.");
  expect(page({ ...bells, cascade: { enabled: false, multipliers: [2] } })).toEqual(page(bells));
});

test("pays by count are ranges, in money at the bet", () => {
  expect(page(sweets).pays).toContain(
    "[cake 12+ $100.00 11× $60.00 10× $50.00 8-9 $20.00] [mint 30× $4.00 8-29 $0.50]",
  );
  expect(page(sweets).pays).toContain("[scatter 6+ $200.00 4-5 $6.00]");
  expect(page(bells).pays).toContain("[plum 3× $8.00 2× $3.00]");
});

test("lines and groups go by the game's bet units, scatters by their own, and cash by none", () => {
  const sections = page(everything);
  expect(sections.pays).toContain("[bar1+bar2 Any mix 5× $3.00 4× $1.00]");
  expect(sections.pays).toContain("[cherry Anywhere on a line 4+ $5.00 2-3 $1.00]");
  expect(sections.pays).toContain("[book Scatter 5× $40.00 3-4 $4.00]");
  expect(sections["scatter:chest"]).toContain("5 boxes hold a prize: $0.40, $0.80, $1.60 or $18.00.");
  expect(sections["scatter:drum"]).toContain("draws a prize: $10.00 or $100.00.");
  expect(sections.holdAndWin).toMatch(/\$2.00 or \$10.00\..*4 respins.*7.5%.*all 15 cells wins \$1,000.00/);
});

test("an amount is exact where the bet times the pay is too large for a double", () => {
  const game = { ...bells, betUnits: 9999, pays: { bell: { 3: 999_999_999 } } };
  expect(page(game, { bet: 999_900_000 }).pays).toContain("$9,999,999,990.00");
});

test("a wild is said to stand in for just what it does", () => {
  const sections = page(everything);
  expect(sections["wild:wild"]).toContain("but {bolt}, {book}, {chest}, {drum}, {coin} and {orb}.");
  expect(sections["wild:wild"]).toContain("×2 on reels 2 and 4; ×2 or ×3 on reel 3.");
  expect(sections["wild:bolt"]).toContain("{orb} and {seven}. It takes no part in the pay that is listed for {bar1}");
  expect(sections.pays).not.toContain("every symbol");
});

test("awards stop at the round's limit, and those of free spins are given where they differ", () => {
  expect(page(sweets).freeSpins).toMatch(
    /4-5 scatters award 10 free spins. 6 or more scatters award 100 free spins.*instead.*3 or more scatters award 5/,
  );
  expect(page(everything).freeSpins).toContain("4 or more {book} award 12 or 20 free spins, at random.");
  const barren = { ...sweets, feature: { freeSpin: { scatter: 1, spins: 1, retrigger: false } } };
  expect(page(barren).freeSpins).toContain("1 free spin. Scatters in free spins award no more.");
});

test("free spins get again each section that differs, and no other", () => {
  const again = (game: Paytable) => Object.keys(page(game)).filter((id) => id.startsWith("free:"));
  expect(again(sweets)).toEqual([]);
  const sections = page(everything);
  expect(sections["free:cascades"]).toBe("Cascades in free spins: This does not apply in free spins.");
  expect(sections["free:reels"]).toMatch(/only in free spins. Only {wild} lands on reel 5.*3 cells wide and 3 high/);
  expect(sections["free:wins"]).not.toContain("last reel");
  const richer = { ...sweets, feature: { freeSpin: { scatter: 4, spins: 5, rules: { pays: { cake: { 7: 900 } } } } } };
  expect(again(richer)).toEqual(["free:pays"]);
  expect(page(richer)["free:pays"]).toMatch(/\[cake 7\+ \$18.00\] \[scatter [^[]*$/);
});

test("what free spins keep goes by their own rules", () => {
  const { symbol = "", values = 2 } = sweets.multiplierSymbol ?? {};
  const freeSpin = { scatter: 4, spins: 5, rules: { multiplierSymbol: { symbol, values } } };
  expect(whole(sweets)).toContain("added to a total");
  expect(whole({ ...sweets, feature: { freeSpin } })).not.toContain("added to a total");
});

test("a bet mode has its price and its own return, and the cap goes by the base bet", () => {
  const buy = { name: "buy", cost: 8000, buys: "freeSpin" as const, betLevels: [20, 100], lowest: 9650, highest: 9650 };
  const sections = page(sweets, { betModes: [buy], rtp: { mode: "fixed", lowest: 9400, highest: 9400 } });
  expect(sections["mode:buy"]).toMatch(/80 times your bet, which is \$160.00.*bets up to \$1.00.*return is 96.5%/);
  expect(sections.rtp).toContain("The return is 94%.");
  expect(sections.maxWin).toContain("$10,000.00");
  expect(page(sweets, { betModes: [buy], bet: 100 })["mode:buy"]).not.toContain("bets up to");
});

test("a mode that the market forbids is not offered", () => {
  const ante = { name: "ante", cost: 125, betLevels: [200] };
  const market = { ...openMarket, noFeatureBuy: true };
  const sections = page(sweets, { betModes: [ante], market });
  expect(Object.keys(sections).filter((id) => id.startsWith("mode:"))).toEqual(["mode:ante"]);
  expect(sections["mode:ante"]).toMatch(/\$2.50.*not stated its return/);
  expect(sections.limits).toBe("Limits: Features cannot be bought.");
  expect(page(bells, { market }).limits).toBeUndefined();
});

test("a symbol may have the name of an object's method", () => {
  const game = { ...bells, symbols: ["constructor", "toString", "wild"], pays: {}, wilds: {}, scatters: {} };
  expect(whole(game)).not.toMatch(/constructor|toString/);
});

test.each([bells, sweets, everything])("$gameId has the same sections and pictures in Chinese", (game) => {
  const pictures = (lang: string) =>
    Object.entries(page(game, { lang })).map(([id, text]) => [id, splitAtPictures(text).filter((_, i) => i % 2)]);
  expect(pictures("zh")).toEqual(pictures("en"));
  expect(
    Object.values(page(game, { lang: "zh" }))
      .join()
      .replace(/\{\w+\}|\[\S+|US\$/g, ""),
  ).not.toMatch(/[a-z]{2}/);
});

/** The path to each value of a type, with * for any name. Free spins' rules are the game's keys over again. */
type Keys<T> = T extends unknown[] | number | string | boolean | undefined
  ? never
  : string extends keyof T
    ? [Keys<T[keyof T]>] extends [never]
      ? never
      : `*.${Keys<T[keyof T]>}`
    : {
        [K in keyof T & string]-?: K extends "rules" ? `rules.${keyof NonNullable<T[K]> & string}` : Below<K, T[K]>;
      }[keyof T & string];
type Below<K extends string, T> = [Keys<T>] extends [never] ? K : `${K}.${Keys<T>}`;

const ways: Paytable = { ...bells, paylines: undefined, ways: 27 };
const classic: Paytable = { ...sweets, feature: { freeSpin: { scatter: 4, spins: 5 } } };

/** Another value for a key, the game to try it in, and the name for its *. Or else why the page does without the key. */
type Trial = [value: unknown, game?: Paytable, name?: string] | string;

// The types come from docs/openapi-player.yaml, so a key that is added there does not compile until it is here.
const trials: Record<Keys<Paytable>, Trial> = {
  gameId: "no rule",
  version: "no rule",
  lines: "/rules lists the paylines",
  "cascade.refill": "it changes only the odds",
  "jackpot.fullBet": "/rules has it in the player's currency",
  "betModes.*.cost": "/rules lists the modes on offer",
  "betModes.*.buys": "/rules lists the modes on offer",
  "grid.rows": [4],
  "grid.cols": [6],
  "grid.heights": [{ 2: 1, 3: 1 }, ways],
  symbols: [["wild", "bell", "plum"], bells],
  pays: [{}],
  betUnits: [4],
  paylines: [[[0, 0, 0, 0, 0]]],
  ways: [64, ways],
  wins: ["clusters", sweets],
  direction: ["any", ways],
  "groups.*.symbols": [["bar1", "seven"], everything, "anyBar"],
  "groups.*.anywhere": [true, everything, "anyBar"],
  wildReels: [[3]],
  "large.reels": [[1, 2], { ...bells, large: { reels: [2, 3] } }],
  "large.rows": [1, { ...bells, large: { reels: [2, 3] } }],
  "wilds.*.except": [["bar1"], everything, "wild"],
  "wilds.*.alone": [true, everything, "wild"],
  "wilds.*.multiplier": [3, everything, "wild"],
  "wilds.*.expands": ["row", everything, "bolt"],
  "wilds.*.sticky": [true, everything, "wild"],
  wildMultipliers: ["highest"],
  scatterPays: [{ 5: 100 }, sweets],
  "scatters.*.with": [["seven"], everything, "chest"],
  "scatters.*.count": ["cells", everything, "chest"],
  "scatters.*.unless": ["drum", everything, "chest"],
  "scatters.*.pays": [{ 3: 100 }, everything, "chest"],
  "scatters.*.spins": [{ 3: 7 }, everything, "chest"],
  "scatters.*.picks": [{ 3: 3 }, everything, "chest"],
  "scatters.*.prizes": [[20, 40, 60, 80], everything, "chest"],
  "scatters.*.stops": [1, everything, "chest"],
  "scatters.*.betUnits": [1, everything, "chest"],
  "cascade.enabled": [false],
  "cascade.multipliers": [[1, 3]],
  "cascade.scatters": ["every", sweets],
  "cascade.keep": [true, { ...sweets, cascade: { enabled: true, multipliers: [1, 2] } }],
  "fullReels.symbols": [["bar2"]],
  "fullReels.with": [["bolt"]],
  "fullReels.multipliers": [{ 4: 3 }],
  spinMultiplier: [2],
  "multiplierSymbol.symbol": ["cherry"],
  "multiplierSymbol.values": [7],
  "multiplierSymbol.applies": ["spin"],
  "multiplierSymbol.keep": [false, sweets],
  "multiplierSymbol.draw": ["cell"],
  "multiplierCells.multipliers": [[2, 3]],
  "multiplierCells.keep": [false],
  "feature.freeSpin.scatter": [5, classic],
  "feature.freeSpin.spins": [6, classic],
  "feature.freeSpin.awards": [{ 5: 8 }, sweets],
  "feature.freeSpin.multiplier": [3],
  "feature.freeSpin.retrigger": [false],
  "feature.freeSpin.maxSpins": [60],
  "feature.freeSpin.chosen.symbols": [{ bar2: 1, seven: 3 }],
  "feature.freeSpin.chosen.lineWins": [true],
  "feature.freeSpin.rules.pays": [{}],
  "feature.freeSpin.rules.scatterPays": [{ 5: 100 }, sweets],
  "feature.freeSpin.rules.awards": [{ 3: 6 }, sweets],
  "feature.freeSpin.rules.scatters": [{}],
  "feature.freeSpin.rules.wilds": [{}],
  "feature.freeSpin.rules.wildMultipliers": ["product"],
  "feature.freeSpin.rules.direction": ["any"],
  "feature.freeSpin.rules.cascade": [{ enabled: true, multipliers: [2] }, sweets],
  "feature.freeSpin.rules.wildReels": [[1]],
  "feature.freeSpin.rules.large": [{ reels: [1, 2] }],
  "feature.freeSpin.rules.fullReels": [{ symbols: ["bar2"], multipliers: { 5: 2 } }],
  "feature.freeSpin.rules.spinMultiplier": [1],
  "feature.freeSpin.rules.multiplierSymbol": [{ symbol: "orb", values: 3 }],
  "feature.freeSpin.rules.multiplierCells": [{ multipliers: [3], keep: true }],
  "feature.holdAndWin.symbol": ["cherry"],
  "feature.holdAndWin.count": [5],
  "feature.holdAndWin.values": [300],
  "feature.holdAndWin.respins": [2],
  "feature.holdAndWin.chance": [100],
  "feature.holdAndWin.fullScreen": [100],
  "jackpot.contribution": [200],
  "jackpot.trigger.symbol": "its figure shows it",
  "jackpot.trigger.count": [4],
  maxWinX: [100],
};

function changed(object: unknown, [key, ...rest]: string[], value: unknown): unknown {
  const own = object as Record<string, unknown> | undefined;
  return key ? { ...own, [key]: changed(own?.[key], rest, value) } : value;
}

describe.each(["en", "zh"])("in %s, the page changes with", (lang) => {
  for (const [key, trial] of Object.entries(trials)) {
    if (typeof trial !== "string") {
      const [value, game = everything, name = ""] = trial;
      test(key, () => {
        const other = changed(game, key.replace("*", name).split("."), value) as Paytable;
        expect(whole(other, { lang })).not.toBe(whole(game, { lang }));
      });
    }
  }
});
