// Games for the tests of the rules page.

import type { Paytable } from "../../generated/player";

export const bells: Paytable = {
  gameId: "bells",
  version: 1,
  grid: { rows: 3, cols: 3 },
  symbols: ["bell", "plum"],
  pays: { bell: { 3: 1000 }, plum: { 2: 150, 3: 400 } },
  paylines: [[1, 1, 1]],
};

export const sweets: Paytable = {
  gameId: "sweets",
  version: 1,
  grid: { rows: 5, cols: 6 },
  symbols: ["cake", "mint", "scatter", "honey"],
  wins: "anywhere",
  pays: { cake: { 8: 1000, 10: 2500, 11: 3000, 12: 5000 }, mint: { 8: 25, 30: 200 } },
  scatterPays: { 4: 300, 6: 10_000 },
  cascade: { enabled: true },
  multiplierSymbol: { symbol: "honey", values: { 2: 5, 10: 1 }, applies: "spin", keep: true },
  feature: { freeSpin: { awards: { 4: 10, 6: 150 }, rules: { awards: { 3: 5 } } } },
  maxWinX: 500_000,
  betModes: { buy: { cost: 8000, buys: "freeSpin" }, ante: { cost: 125 } },
};

/** Nearly every part at once. */
export const everything: Paytable = {
  gameId: "everything",
  version: 1,
  grid: { rows: 3, cols: 5 },
  symbols: ["wild", "bolt", "book", "chest", "drum", "coin", "orb", "seven", "bar1", "bar2", "cherry"],
  betUnits: 2,
  paylines: [
    [1, 1, 1, 1, 1],
    [0, 1, 2, 1, 0],
  ],
  direction: "both",
  groups: { anyBar: { symbols: ["bar1", "bar2"] }, cherries: { symbols: ["cherry"], anywhere: true } },
  pays: {
    seven: { 3: 1000, 4: 4000, 5: 20_000 },
    bar1: { 4: 600, 5: 2000 },
    bar2: { 4: 400, 5: 1000 },
    anyBar: { 4: 100, 5: 300 },
    cherries: { 2: 100, 4: 500 },
  },
  wilds: {
    wild: { expands: "reel", multiplier: [1, 2, { 2: 3, 3: 1 }, 2, 1] },
    bolt: { except: ["seven", "anyBar"], alone: true, sticky: true },
  },
  wildMultipliers: "sum",
  scatters: {
    book: { with: ["bolt"], count: "reels", pays: { 3: 200, 5: 2000 }, spins: { 3: 10, 4: { 12: 3, 20: 1 } } },
    chest: { count: "run", picks: { 3: 2, 5: 4 }, prizes: [40, 80, 80, 160, 1800], stops: 2, betUnits: 2 },
    drum: { unless: "book", picks: { 3: 1 }, prizes: { 500: 9, 5000: 1 } },
  },
  cascade: { enabled: true, multipliers: [1, 2, 4], scatters: "every" },
  fullReels: { symbols: ["seven", "bar1"], with: ["wild"], multipliers: { 3: 2, 5: 10 } },
  spinMultiplier: { 1: 20, 5: 1 },
  multiplierSymbol: { symbol: "orb", values: { 2: 5, 10: 1 }, draw: "reel" },
  multiplierCells: { multipliers: [1, 2, 4], keep: true },
  feature: {
    freeSpin: {
      multiplier: { 2: 3, 5: 1 },
      maxSpins: 50,
      chosen: { symbols: ["seven", "bar1"], lineWins: false },
      rules: { cascade: { enabled: false }, large: { reels: [2, 3, 4] }, wildReels: [5], direction: "left" },
    },
    holdAndWin: { symbol: "coin", count: 6, values: { 100: 9, 500: 1 }, respins: 4, chance: 750, fullScreen: 50_000 },
  },
  jackpot: { contribution: 100, trigger: { symbol: "seven", count: 5 } },
  maxWinX: 1_000_000,
  betModes: { respins: { cost: 5000, buys: "holdAndWin" }, ante: { cost: 150 } },
};
