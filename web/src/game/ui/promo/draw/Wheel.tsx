import { useLayoutEffect, useRef } from "preact/hooks";
import type { AwardLabel } from "../../../../generated/player";
import { turnMs } from "../../../promo/luckydraw";
import { middleOf, type Sector, sectorsOf } from "../../../promo/odds";
import { layOutLabel, pointAt } from "../../../promo/wheellabel";
import { animate } from "../../../stage/motion";
import { useWords, type Words } from "../../../text";
import { AwardPicture } from "../AwardPicture";
import type { CampaignProps } from "./parts";
import { WheelFrame } from "./WheelFrame";

const fullTurns = 3;
const timing = { duration: turnMs, easing: "cubic-bezier(0.25, 0.3, 0.35, 1)" };

const between = (from: number, to: number) => [{ rotate: `${from}turn` }, { rotate: `${to}turn` }];

/**
 * It moves only once the platform has given an award, and always stops in the middle of that slice, so there is no
 * near miss. Screen readers have the list of odds instead.
 */
export function Wheel({ luckyDraw, campaign, emblem }: CampaignProps & { emblem: string }) {
  const [doing, outcome] = [luckyDraw.doing.value, luckyDraw.outcome.value];
  const here = (doing ?? outcome?.request)?.campaignId === campaign.campaignId;
  const [coming, given] = here ? [luckyDraw.turningTo.value, outcome?.award] : [];
  const sectors = sectorsOf(campaign.wheel).filter(({ size }) => size > 0);
  const target = sectors.find(({ slice }) => slice.code === (coming ?? given)?.code);
  const [disc, rest] = [useRef<HTMLDivElement>(null), useRef(0)];
  const angle = target && sectors.length > 1 ? -middleOf(target) : rest.current;
  useLayoutEffect(() => {
    if (coming && disc.current) {
      void animate(disc.current, between(rest.current - fullTurns, angle), timing);
      // The labels go round with the disc, and come to rest upright.
      for (const label of disc.current.querySelectorAll(".wheel-label")) {
        void animate(label, between(-rest.current, -angle), timing);
      }
    }
    rest.current = angle;
    // On a slow device it starts late, and must not still be turning when the result is told.
    return () => {
      for (const animation of disc.current?.getAnimations({ subtree: true }) ?? []) {
        animation.cancel();
      }
    };
  }, [coming, angle]);
  // An award that has left the wheel, as its last unit does, must not leave the pointer on another.
  const state = coming ? "turning" : given ? (target ? "stopped" : "pointless") : campaign.status;
  return (
    <div class="wheel" data-state={state} aria-hidden="true">
      <div class="disc" ref={disc} style={{ rotate: `${angle}turn` }}>
        <svg viewBox="-100 -100 200 200" aria-hidden="true">
          {sectors.map((sector) => (
            <path
              key={sector.slice.code}
              d={outline(sector)}
              data-colour={sector.colour}
              data-given={sector === target}
            />
          ))}
        </svg>
        {sectors.map((sector) => (
          <Label key={sector.slice.code} sector={sector} angle={angle} />
        ))}
      </div>
      <WheelFrame emblem={emblem} />
    </div>
  );
}

/** The picture says what is counted. */
function captionOf(words: Words, { kind, amount, upTo, name }: AwardLabel) {
  const figure = (n: number) => n.toLocaleString(words.locale);
  switch (kind) {
    case "money":
      return words.money(amount).replace(/\.0+$/, "");
    case "points":
      return upTo ? `${figure(amount)}–${figure(upTo)}` : figure(amount);
    case "draws":
      return `+${figure(amount)}`;
    case "free_rounds":
      return `×${figure(amount)}`;
    case "goods":
      return name;
    case "nothing":
      return words.promo.draw.nothing;
  }
}

/** A slice with no room for its caption has its number in the list instead. */
function Label({ sector, angle }: { sector: Sector; angle: number }) {
  const caption = captionOf(useWords(), sector.slice);
  const layout = layOutLabel(sector.size, caption);
  if (!layout) {
    return null;
  }
  const [x, y] = pointAt(sector.size < 1 ? middleOf(sector) : 0, layout.distance);
  const style = { "--x": x, "--y": y, "--picture": layout.picture, "--text": layout.text, rotate: `${-angle}turn` };
  return (
    <span class="wheel-label" style={style}>
      <AwardPicture kind={sector.slice.kind} />
      {layout.text ? <bdi>{caption}</bdi> : <b class="slice-number">{sector.number}</b>}
    </span>
  );
}

/** In two arcs, since one that ends where it began is not drawn. */
function outline({ start, size }: Sector) {
  const rim = (turns: number) => pointAt(turns, 100).join(" ");
  const arcs = [start + size / 2, start + size].map((turns) => `A100 100 0 0 1 ${rim(turns)}`).join("");
  return size < 1 ? `M0 0L${rim(start)}${arcs}z` : `M${rim(start)}${arcs}z`;
}
