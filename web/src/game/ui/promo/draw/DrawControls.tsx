import { drawObstacle } from "../../../promo/obstacles";
import { useWords } from "../../../text";
import { Action } from "../../Dialog";
import { Fact } from "../parts";
import { type CampaignProps, RequestResult } from "./parts";

/** The button with its result, and the draws that are left or why there are none. */
export function DrawControls({ luckyDraw, campaign }: CampaignProps) {
  const [words, { campaignId, account, status }] = [useWords(), campaign];
  const [{ draw }, obstacle, outcome] = [words.promo, drawObstacle(campaign), luckyDraw.outcome.value];
  const reported = outcome?.request.action === "draw" && outcome.failure === obstacle;
  return (
    <div class="draw-controls">
      {obstacle !== "ended" && (
        <Action
          label={luckyDraw.doing.value?.action === "draw" ? draw.drawing : draw.draw}
          disabled={!!obstacle || !luckyDraw.canOrder}
          onClick={() => luckyDraw.draw(campaignId)}
        />
      )}
      <RequestResult {...{ luckyDraw, campaign }} action="draw" />
      {status !== "ended" && (
        <dl class="own">
          <Fact label={draw.drawsLeft} name="draws-left">
            {account.drawsLeft.toLocaleString(words.locale)}
          </Fact>
          <Fact label={draw.free}>{account.freeDraws.toLocaleString(words.locale)}</Fact>
          <Fact label={draw.earned}>{account.draws.toLocaleString(words.locale)}</Fact>
        </dl>
      )}
      {obstacle && !reported && <p class="remark">{draw.failures[obstacle]}</p>}
    </div>
  );
}
