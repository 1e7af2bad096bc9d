// The lucky draw, as the platform sends it. Names are an operator's own text.

export interface Label {
  code: string;
  name: string;
  kind: "money" | "points" | "draws" | "goods" | "nothing";
  /** Minor units, points, draws, or a quantity of goods. */
  amount: number;
  /** Makes points a range. */
  upTo?: number;
}

export interface Slice extends Label {
  /** Over the sum of all, the exact chance that the next draw gives it. */
  weight: number;
  lock?: { check: "draws_today" | "draws_total"; atLeast: number; have: number };
  soldOut?: boolean;
}

/** In the order in which an award can pass through them. */
export const awardStatuses = ["pending", "delayed", "delivered"] as const;
export type AwardStatus = (typeof awardStatuses)[number];

export interface Award extends Label {
  awardId: number;
  status: AwardStatus;
  at: string;
}

export type EarningRule = { points?: number; sku?: string } & (
  | { on: "check_in" }
  | { on: "turnover"; per: number }
  | { on: "event"; kind: string }
);

export interface Pack {
  code: string;
  name: string;
  draws: number;
  /** In points. Without one, only a rule grants it. */
  price?: number;
  soldOut?: boolean;
  /** The player's total quota could not use it up. */
  noRoom?: boolean;
}

export interface Account {
  points: number;
  lifetimePoints: number;
  turnover: number;
  checkedIn: boolean;
  draws: number;
  freeDraws: number;
  /** How many of the earned and the free can be taken now. */
  drawsLeft: number;
  quotaReached?: "daily" | "monthly" | "total";
}

export interface Campaign {
  campaignId: number;
  name: string;
  status: "scheduled" | "open" | "paused" | "ended";
  startsAt: string;
  endsAt: string;
  rules: EarningRule[];
  quota: { daily: number; monthly?: number; total?: number };
  freeDaily: number;
  skus: Pack[];
  wheel: Slice[];
  /** The lifetime points at which the player's wheel changes next. */
  nextTier?: number;
  account: Account;
  /** The latest first. */
  awards: Award[];
}

/** How a check-in or a purchase changed the account. */
export interface Receipt {
  points: number;
  draws: number;
}

export interface DrawNews {
  campaignId: number;
  award?: Award;
}
