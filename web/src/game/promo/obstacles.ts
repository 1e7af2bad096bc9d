// Why a player cannot do something in a campaign, worked out from what /campaigns sent.

import type { Campaign, DrawAccount } from "../../generated/player";

export type Obstacle =
  | Exclude<Campaign["status"], "open">
  | NonNullable<DrawAccount["quotaReached"]>
  | "noDraws"
  | "notForSale"
  | "soldOut"
  | "noRoom"
  | "unusable"
  | "fewPoints";

export const closedStatus = ({ status }: Campaign) => (status === "open" ? undefined : status);

export function drawObstacle(campaign: Campaign): Obstacle | undefined {
  const { drawsLeft, quotaReached } = campaign.account;
  // A draw that was paid for and not used can be taken even after the close.
  return drawsLeft > 0 ? undefined : (closedStatus(campaign) ?? quotaReached ?? "noDraws");
}

export function packObstacle({ skus, account }: Campaign, code: string): Obstacle | undefined {
  const pack = skus.find((sku) => sku.code === code);
  if (!pack?.price) {
    return "notForSale";
  }
  if (pack.soldOut || pack.noRoom) {
    return pack.soldOut ? "soldOut" : "noRoom";
  }
  if (pack.unusable) {
    return "unusable";
  }
  return account.points < pack.price ? "fewPoints" : undefined;
}
