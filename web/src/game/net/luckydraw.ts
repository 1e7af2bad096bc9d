// What the page must know of the lucky draw beyond its HTTP routes.

import type { Award, AwardStatus } from "../../generated/player";

/** In the order in which an award can pass through them. */
export const awardStatuses: readonly AwardStatus[] = ["pending", "delayed", "delivered"];

export interface DrawPush {
  campaignId: number;
  award?: Award;
}
