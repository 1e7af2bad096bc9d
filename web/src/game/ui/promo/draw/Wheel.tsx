import { useLayoutEffect, useRef } from "preact/hooks";
import { turnMs } from "../../../promo/luckydraw";
import { middleOf, type Sector, sectorsOf } from "../../../promo/odds";
import { animate } from "../../../stage/motion";
import { type CampaignProps, colourOf } from "./parts";

const fullTurns = 3;
/** The least shares of the wheel on which a number and a name fit. */
const roomFor = { number: 0.02, name: 0.05 };

/**
 * It moves only once the platform has given an award, and always stops in the middle of that slice, so there is no
 * near miss. Screen readers have the list of odds instead.
 */
export function Wheel({ luckyDraw, campaign }: CampaignProps) {
  const [doing, outcome] = [luckyDraw.doing.value, luckyDraw.outcome.value];
  const here = (doing ?? outcome?.request)?.campaignId === campaign.campaignId;
  const [coming, given] = here ? [luckyDraw.turningTo.value, outcome?.award] : [];
  const sectors = sectorsOf(campaign.wheel).filter(({ size }) => size > 0);
  const target = sectors.find(({ slice }) => slice.code === (coming ?? given)?.code);
  const [disc, rest] = [useRef<HTMLDivElement>(null), useRef(0)];
  const angle = target && sectors.length > 1 ? -middleOf(target) : rest.current;
  useLayoutEffect(() => {
    if (coming && disc.current) {
      const frames = [{ rotate: `${rest.current - fullTurns}turn` }, { rotate: `${angle}turn` }];
      void animate(disc.current, frames, { duration: turnMs, easing: "cubic-bezier(0.25, 0.3, 0.35, 1)" });
    }
    rest.current = angle;
    // On a slow device it starts late, and must not still be turning when the result is told.
    return () => disc.current?.getAnimations()[0]?.cancel();
  }, [coming, angle]);
  // An award that has left the wheel, as its last unit does, must not leave the pointer on another.
  const state = given ? (target ? "stopped" : "pointless") : campaign.status;
  return (
    <div class="wheel" data-state={state} aria-hidden="true">
      <div class="disc" ref={disc} style={{ rotate: `${angle}turn` }}>
        <svg viewBox="-100 -100 200 200" aria-hidden="true">
          {sectors.map((sector) => (
            <path
              key={sector.slice.code}
              d={outline(sector)}
              fill={colourOf(sector.number)}
              data-given={sector === target}
            />
          ))}
        </svg>
        {sectors
          .filter(({ size }) => size >= roomFor.number)
          .map((sector) => (
            <span key={sector.slice.code} style={{ rotate: `${sector.size < 1 ? middleOf(sector) - 0.25 : 0}turn` }}>
              {sector.size >= roomFor.name && <bdi>{sector.slice.name}</bdi>}
              <b>{sector.number}</b>
            </span>
          ))}
      </div>
      <i class="pointer" />
    </div>
  );
}

/** In two arcs, since one that ends where it began is not drawn. */
function outline({ start, size }: Sector) {
  const rim = (turns: number) => `${100 * Math.sin(turns * 2 * Math.PI)} ${-100 * Math.cos(turns * 2 * Math.PI)}`;
  const arcTo = (turns: number) => `A100 100 0 0 1 ${rim(turns)}`;
  return `M0 0L${rim(start)}${arcTo(start + size / 2)}${arcTo(start + size)}z`;
}
