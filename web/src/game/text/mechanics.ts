// What the page says while it plays bet modes and the parts of a game. The rules sheet has its own words.

import type { Item, Reading } from "../play/tally";

type Screen = [title: string, body: string];
type Readings = Record<Reading, (item: Item) => string>;

const counted = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const several = (n: number, noun: string) => (n > 1 ? ` · ${counted(n, noun)}` : "");

export const modesEn = {
  /** Other names are the game's own identifiers. */
  names: new Map([
    ["buy", "Feature buy"],
    ["ante", "Ante"],
  ]),
  ante: "Ante",
  anteNote: (multiple: string) => `The ante is on, so a spin costs ${multiple} these.`,
  perSpin: (price: string) => `${price} a spin`,
  notAtThisBet: "Not at this bet",
  buy: "Buy",
  buyTitle: "Buy a feature",
  features: { freeSpin: "Free spins", holdAndWin: "Hold and win" },
  terms: (multiple: string, bet: string) => `${multiple} your bet of ${bet}. Prizes go by that bet.`,
  mayWinLess: "It can win less than it costs.",
  upTo: (bet: string) => `This price is over the largest bet. Lower your bet to ${bet} or less.`,
  buyFor: (price: string) => `Buy for ${price}`,
  cancel: "Cancel",
  price: "Price",
  cost: "Cost",
  baseBet: "Base bet",
  wonFor: (won: string, cost: string) => `Won ${won} for ${cost}`,
  refusals: {
    insufficient_balance: ["Not enough balance", "This costs more than your balance, so nothing was charged."],
    invalid_bet: [
      "That price is not available",
      "It is over the largest bet, or the bet levels have changed. Nothing was charged.",
    ],
  } satisfies Record<string, Screen>,
};

export const modesZh: typeof modesEn = {
  names: new Map([
    ["buy", "购买特色玩法"],
    ["ante", "加注"],
  ]),
  ante: "加注",
  anteNote: (multiple) => `已开启加注，每局费用为所选注额的 ${multiple}。`,
  perSpin: (price) => `每局 ${price}`,
  notAtThisBet: "此注额不可用",
  buy: "购买",
  buyTitle: "购买特色玩法",
  features: { freeSpin: "免费旋转", holdAndWin: "锁定重转" },
  terms: (multiple, bet) => `注额 ${bet} 的 ${multiple}，奖金按该注额计算。`,
  mayWinLess: "赢分可能低于所付价格。",
  upTo: (bet) => `此价格超过最高注额，请将注额降至 ${bet} 或以下。`,
  buyFor: (price) => `以 ${price} 购买`,
  cancel: "取消",
  price: "价格",
  cost: "费用",
  baseBet: "基础注额",
  wonFor: (won, cost) => `花费 ${cost}，赢得 ${won}`,
  refusals: {
    insufficient_balance: ["余额不足", "价格高于您的余额，没有扣款。"],
    invalid_bet: ["该价格不可用", "价格超过最高注额，或注额档位已调整。没有扣款。"],
  },
};

export const stageEn = {
  readings: {
    line: ({ count, times }) => `${count} in a row${several(times, "line")}`,
    onLine: ({ count, times }) => `${count} on a line${several(times, "line")}`,
    ways: ({ count, times }) => `${counted(count, "reel")} · ${counted(times, "way")}`,
    anywhere: ({ count }) => `${count} anywhere`,
    clusters: ({ count, times }) => `${times > 1 ? `${times} clusters` : "Cluster"} of ${count}`,
    scatter: ({ count, times }) => counted(count, "scatter") + several(times, "line"),
    expansion: ({ count }) => `${counted(count, "reel")} · every line`,
    multiplier: () => "The spin's wins",
    prize: ({ times }) => counted(times, "prize"),
    cash: ({ count }) => `${count} collected`,
    fullScreen: () => "Full screen",
  } satisfies Readings as Readings,
  fromRight: "from the right",
  ways: (n: number) => counted(n, "way"),
  upToWays: (n: number) => `Up to ${counted(n, "way")}`,
  respins: "Respins",
  respinsWon: (n: number) => counted(n, "respin"),
  total: "Total",
  collected: "Collected",
  expands: "Expands",
  bonus: "Bonus",
  freeShort: (no: number, total: number) => `Free ${no}/${total}`,
};

export const stageZh: typeof stageEn = {
  readings: {
    line: ({ count, times }) => `${count} 连${times > 1 ? ` · ${times} 条线` : ""}`,
    onLine: ({ count, times }) => `线上 ${count} 个${times > 1 ? ` · ${times} 条线` : ""}`,
    ways: ({ count, times }) => `${count} 轴 · ${times} 路`,
    anywhere: ({ count }) => `任意位置 ${count} 个`,
    clusters: ({ count, times }) => `${count} 个相连${times > 1 ? ` · ${times} 组` : ""}`,
    scatter: ({ count, times }) => `${count} 个分散符号${times > 1 ? ` · ${times} 条线` : ""}`,
    expansion: ({ count }) => `${count} 轴 · 所有赔付线`,
    multiplier: () => "本次旋转赢分",
    prize: ({ times }) => `${times} 份奖金`,
    cash: ({ count }) => `收集 ${count} 个`,
    fullScreen: () => "全屏奖",
  },
  fromRight: "从右起",
  ways: (n) => `${n} 路`,
  upToWays: (n) => `最多 ${n} 路`,
  respins: "重转",
  respinsWon: (n) => `${n} 次重转`,
  total: "合计",
  collected: "累计倍数",
  expands: "扩展",
  bonus: "奖励游戏",
  freeShort: (no, total) => `免费 ${no}/${total}`,
};
