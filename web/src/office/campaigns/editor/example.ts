import type { CampaignPlan } from "../../../generated/admin";
import { daysAgo } from "../../format";
import { currencyOf } from "../../money";
import { lockTree } from "./locks";

/** What a new campaign starts from. It is cheap, and has no goods. */
export function examplePlan(currency: string): CampaignPlan {
  const unit = 10 ** (currencyOf(currency)?.decimals ?? 2);
  return {
    name: "Lucky Wheel",
    endsAt: `${daysAgo(-30)}T00:00:00Z`,
    quota: { daily: 5 },
    freeDaily: 1,
    skus: [{ code: "single", name: "One draw", draws: 1, price: 50 }],
    rules: [{ on: "check_in", points: 50 }],
    tiers: [],
    awards: [
      { code: "points", name: "Points", kind: "points", amount: 5, upTo: 20, weight: 80 },
      { code: "coin", name: "A coin", kind: "money", amount: unit, weight: 19 },
      { code: "purse", name: "A purse", kind: "money", amount: 10 * unit, weight: 1, stock: 100 },
    ],
    trees: [],
    fallback: "points",
  };
}

export const exampleTree = lockTree({ check: "draws_today", atLeast: 3 }, "after_three");
