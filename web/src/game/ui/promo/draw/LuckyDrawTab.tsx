import { useState } from "preact/hooks";
import type { Campaign, Rules } from "../../../../generated/player";
import type { Api } from "../../../net/api";
import type { LuckyDraw } from "../../../promo/luckydraw";
import { useWords } from "../../../text";
import { themeOf } from "../../../themes";
import { Action } from "../../Dialog";
import { Countdown, LoadState, type TabProps } from "../parts";
import { Awards } from "./Awards";
import { DrawControls } from "./DrawControls";
import { Earning, Packs, Points } from "./Earning";
import { Odds } from "./Odds";
import type { CampaignProps } from "./parts";
import { Wheel } from "./Wheel";

const order: Campaign["status"][] = ["open", "paused", "scheduled", "ended"];

export function LuckyDrawTab({ promotions: { luckyDraw, api }, game }: TabProps) {
  const { draw } = useWords().promo;
  const all = luckyDraw.shown?.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const latest = luckyDraw.doing.peek() ?? luckyDraw.unanswered.peek() ?? luckyDraw.outcome.peek()?.request;
  // Chosen at once, so that a new order of campaigns does not swap the one on show.
  const [chosen, choose] = useState(latest?.campaignId ?? all?.[0]?.campaignId);
  const campaign = all?.find((c) => c.campaignId === chosen) ?? all?.[0];
  return (
    <div class="stack lucky-draw">
      <LoadState query={luckyDraw.campaigns.list} />
      <UnansweredOrder luckyDraw={luckyDraw} />
      {all?.length === 0 && <p class="empty">{draw.none}</p>}
      {all && all.length > 1 && (
        <div class="campaigns">
          {all.map((c) => (
            <button type="button" key={c.campaignId} aria-pressed={c === campaign} onClick={() => choose(c.campaignId)}>
              <bdi>{c.name}</bdi>
              {c.status !== "open" && <small>{draw.statuses[c.status]}</small>}
            </button>
          ))}
        </div>
      )}
      {campaign && <CampaignView key={campaign.campaignId} {...{ luckyDraw, campaign, api, game }} />}
    </div>
  );
}

function UnansweredOrder({ luckyDraw }: { luckyDraw: LuckyDraw }) {
  const [{ draw }, order] = [useWords().promo, luckyDraw.unanswered.value];
  if (!order || luckyDraw.turningTo.value) {
    return null;
  }
  return (
    <div class="trouble unanswered" role="alert">
      <p>{draw.unanswered[order.action]}</p>
      <Action
        label={luckyDraw.doing.value ? draw.sending : draw.sendAgain}
        quiet
        onClick={() => luckyDraw.sendAgain()}
      />
    </div>
  );
}

function CampaignView({ api, game, ...props }: CampaignProps & { api: Api; game: Rules }) {
  const [words, { campaign }] = [useWords(), props];
  const [{ promo }, { name, status, quota, startsAt, endsAt }] = [words, campaign];
  const smallPrint = [promo.draw.quotaRule(quota), promo.draw.dayRule, promo.draw.lapseRule];
  const [theme, { symbols }] = [themeOf(game.paytable), game.paytable];
  const emblem = theme.art(symbols.find((symbol) => symbol !== "wild" && symbol !== "scatter") ?? "wild").url;
  return (
    <>
      <div class="draw-stage" data-status={status} style={{ "--backdrop": `url("${theme.backdrop}")` }}>
        <header>
          <h3>
            <bdi>{name}</bdi>
          </h3>
          <p class="muted">
            <span class="badge">{promo.draw.statuses[status]}</span>{" "}
            {status === "scheduled" && <Countdown api={api} to={startsAt} say={promo.startsIn} />}
            {(status === "open" || status === "paused") && <Countdown api={api} to={endsAt} say={promo.endsIn} />}
          </p>
        </header>
        {status !== "ended" && <Wheel {...props} emblem={emblem} />}
        <DrawControls {...props} />
      </div>
      {status === "ended" ? (
        <Awards {...props} />
      ) : (
        <>
          <div class="columns">
            <Odds wheel={campaign.wheel} />
            <div class="stack">
              <Points campaign={campaign} />
              <Earning {...props} />
              <Packs {...props} />
            </div>
          </div>
          <Awards {...props} />
          <p class="small-print">{smallPrint.join(words.sentenceGap)}</p>
        </>
      )}
    </>
  );
}
