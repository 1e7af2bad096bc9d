// What api/admin sends about the lucky draw. Money is in minor units, and a missing stock is no limit.

export interface Sku {
  code: string;
  name: string;
  draws: number;
  price?: number;
  stock?: number;
}

export interface EarningRule {
  on: "check_in" | "turnover" | "event";
  kind?: string;
  per?: number;
  points?: number;
  sku?: string;
}

export interface PlayerList {
  players?: string[];
  award?: string;
}

export interface PointsTier {
  points: number;
  awards: string[];
}

export type AwardKind = "money" | "points" | "draws" | "goods" | "nothing";

export interface AwardLabel {
  code: string;
  name: string;
  kind: AwardKind;
  amount: number;
  upTo?: number;
}

export interface Prize extends AwardLabel {
  weight: number;
  stock?: number;
  cost?: number;
  tree?: string;
}

export interface TreeNode {
  id: string;
  check?: "draws_today" | "draws_total" | "in_stock";
  atLeast?: number;
  yes?: string;
  no?: string;
  give?: string;
}

export interface Tree {
  name: string;
  nodes: TreeNode[];
}

export interface CampaignPlan {
  name: string;
  startsAt?: string;
  endsAt: string;
  quota: { daily: number; monthly?: number; total?: number };
  freeDaily: number;
  skus: Sku[];
  rules: EarningRule[];
  blacklist?: PlayerList;
  whitelist?: PlayerList;
  tiers: PointsTier[];
  awards: Prize[];
  trees: Tree[];
  fallback: string;
}

/** A plan for a new campaign, or for one that is at the given version. */
export interface Draft {
  merchantId: number;
  campaignId?: number;
  version?: number;
  plan: CampaignPlan;
}

export interface Campaign {
  campaignId: number;
  merchantId: number;
  name: string;
  status: "scheduled" | "open" | "paused" | "ended";
  startsAt: string;
  endsAt: string;
}

export interface Stock {
  code: string;
  total?: number;
  used: number;
  cost: number;
}

export interface Books extends Campaign {
  version: number;
  plan: CampaignPlan;
  draws: number;
  expectedCost: number;
  cost: number;
  awardStock: Stock[];
  skuStock: Stock[];
}

export interface Delivery extends AwardLabel {
  awardId: number;
  status: "pending" | "delayed" | "delivered";
  at: string;
  reqId: string;
  campaignId: number;
  merchantId: number;
  uid: number;
  merchant_uid: string;
  wheel: string;
  picked: string;
  attempts: number;
  lastError: string;
  sentTo?: string;
  nextTryAt?: string;
  workflowUrl?: string;
}

export interface DrawEntry {
  id: number;
  campaignId: number;
  at: string;
  cause: EarningRule["on"] | "purchase" | "draw" | "award";
  detail: string;
  points: number;
  draws: number;
  sku?: string;
  units?: number;
}
