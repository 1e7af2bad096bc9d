// What the parts of a campaign share.

import { useEffect, useRef } from "preact/hooks";
import type { AwardLabel, Campaign } from "../../../../generated/player";
import type { DrawRequest, LuckyDraw } from "../../../promo/luckydraw";
import { useWords, type Words } from "../../../text";
import { AwardPicture } from "../AwardPicture";

export interface CampaignProps {
  luckyDraw: LuckyDraw;
  campaign: Campaign;
}

/** What an award is, in the player's language, whatever its operator has called it. */
export function worthOf({ money, promo: { draw }, freeRounds }: Words, { kind, amount, upTo }: AwardLabel) {
  switch (kind) {
    case "money":
      return money(amount);
    case "points":
      return upTo ? draw.pointsBetween(amount, upTo) : draw.points(amount);
    case "draws":
      return draw.draws(amount);
    case "free_rounds":
      return freeRounds.count(amount);
    case "goods":
      return draw.goods(amount);
    case "nothing":
      return draw.nothing;
  }
}

/** How the last request of one kind ended. It is always there, since a newly added live region is often not spoken. */
export function RequestResult({ luckyDraw, campaign, action }: CampaignProps & { action: DrawRequest["action"] }) {
  const [words, outcome] = [useWords(), luckyDraw.outcome.value];
  const own = outcome?.request.action === action && outcome.request.campaignId === campaign.campaignId;
  const [{ draw }, { award, receipt, failure }] = [words.promo, { ...(own ? outcome : undefined) }];
  const [box, seen] = [useRef<HTMLDivElement>(null), useRef(outcome)];
  // On a phone it may be just below the edge. One from before the tab was opened does not move the sheet.
  useEffect(() => {
    if (own && outcome !== seen.current) {
      box.current?.scrollIntoView({ block: "nearest" });
    }
  }, [own, outcome]);
  return (
    <div ref={box} class="report" role="status" data-testid={`${action}-report`}>
      {failure && <p class="trouble">{failure === "denied" ? words.linkExpired : draw.failures[failure]}</p>}
      {receipt && <p class="remark">{draw.received(Math.max(receipt.points, 0), receipt.draws)}</p>}
      {award && (
        <p class="drawn" data-kind={award.kind}>
          <AwardPicture kind={award.kind} />
          <span>
            {draw.result} <bdi>{award.name}</bdi> · <b>{worthOf(words, award)}</b>
            {award.gameName && (
              <>
                {" "}
                · <bdi>{award.gameName}</bdi>
              </>
            )}
          </span>
        </p>
      )}
    </div>
  );
}
