// A player's points: what they have, how they come by more, and what those buy.

import type { Campaign, EarningRule } from "../../../../generated/player";
import { eventName } from "../../../promo/eventname";
import { packObstacle } from "../../../promo/obstacles";
import { useWords } from "../../../text";
import { Action } from "../../Dialog";
import { Fact } from "../parts";
import { type CampaignProps, RequestResult } from "./parts";

export function Points({ campaign: { account, nextTier, rules, wheel } }: { campaign: Campaign }) {
  const { locale, promo } = useWords();
  if (!account.lifetimePoints && !rules.some((r) => r.points) && !wheel.some((s) => s.kind === "points")) {
    return null;
  }
  return (
    <>
      <dl class="own">
        <Fact label={promo.draw.pointsNow} name="points">
          {account.points.toLocaleString(locale)}
        </Fact>
        <Fact label={promo.draw.lifetimePoints}>{account.lifetimePoints.toLocaleString(locale)}</Fact>
      </dl>
      {nextTier && <p class="small-print">{promo.draw.nextTier(nextTier)}</p>}
    </>
  );
}

export function Earning({ luckyDraw, campaign }: CampaignProps) {
  const [{ draw }, { campaignId, rules, freeDaily, account, status }] = [useWords().promo, campaign];
  const checkIns = rules.filter((rule) => rule.on === "check_in");
  if (rules.length === 0 && freeDaily === 0) {
    return null;
  }
  return (
    <section>
      <h4 class="caption">{draw.earning}</h4>
      <ul class="rows">
        {checkIns.length > 0 && (
          <li>
            <p>
              {draw.onCheckIn}
              <Grant rules={checkIns} campaign={campaign} />
            </p>
            <Action
              label={account.checkedIn ? draw.checkedIn : draw.checkIn}
              quiet
              disabled={account.checkedIn || status !== "open" || !!luckyDraw.doing.value}
              onClick={() => luckyDraw.checkIn(campaignId)}
            />
          </li>
        )}
        {freeDaily > 0 && (
          <li>
            <p>
              {draw.everyDay}
              <small>{draw.freeDraws(freeDaily)}</small>
            </p>
          </li>
        )}
        {rules.map((rule, i) => rule.on !== "check_in" && <Rule key={i} rule={rule} campaign={campaign} />)}
      </ul>
      <RequestResult {...{ luckyDraw, campaign }} action="check_in" />
    </section>
  );
}

function Rule({ rule, campaign }: { rule: Exclude<EarningRule, { on: "check_in" }>; campaign: Campaign }) {
  const words = useWords();
  const { money, promo } = words;
  const grant = <Grant rules={[rule]} campaign={campaign} />;
  if (rule.on === "event") {
    return (
      <li>
        <p>
          {promo.draw.onEvent} <bdi>{eventName(words, rule.kind)}</bdi>
          {grant}
        </p>
      </li>
    );
  }
  const counted = campaign.account.turnover % rule.per;
  return (
    <li>
      <p>
        {promo.draw.onTurnover(money(rule.per))}
        {grant}
      </p>
      <small class="progress">
        {promo.draw.counted(money(counted), money(rule.per))}
        <progress value={counted} max={rule.per} aria-hidden="true" />
      </small>
    </li>
  );
}

/** It leaves out a pack that the platform would not grant. */
function Grant({ rules, campaign }: { rules: EarningRule[]; campaign: Campaign }) {
  const packs = rules.map((rule) => campaign.skus.find((p) => p.code === rule.sku && !p.soldOut && !p.noRoom));
  const points = rules.reduce((sum, rule) => sum + (rule.points ?? 0), 0);
  const draws = packs.reduce((sum, pack) => sum + (pack?.draws ?? 0), 0);
  return <small>{useWords().promo.draw.grant(points, draws)}</small>;
}

export function Packs({ luckyDraw, campaign }: CampaignProps) {
  const [{ draw }, { campaignId, skus, status, account }] = [useWords().promo, campaign];
  const forSale = skus.filter((pack) => pack.price);
  const later = account.quotaReached !== "total" && account.quotaReached;
  if (forSale.length === 0) {
    return null;
  }
  return (
    <section>
      <h4 class="caption">{draw.packs}</h4>
      <ul class="rows">
        {forSale.map(({ code, name, draws, price = 0 }) => {
          const obstacle = packObstacle(campaign, code);
          return (
            <li key={code}>
              <p>
                <bdi>{name}</bdi>
                <small>{draw.deal(draws, price)}</small>
                {obstacle && <small class="why">{draw.failures[obstacle]}</small>}
                {!obstacle && later && <small class="why">{draw.usableLater[later]}</small>}
              </p>
              <Action
                label={draw.buy}
                spoken={draw.buyPack(name)}
                quiet
                disabled={!!obstacle || status !== "open" || !luckyDraw.canOrder}
                onClick={() => luckyDraw.buy(campaignId, code)}
              />
            </li>
          );
        })}
      </ul>
      <RequestResult {...{ luckyDraw, campaign }} action="buy" />
    </section>
  );
}
