// The pictures are inline, since an image could not take its colours from the theme. styles/awards.css has those.

import type { JSX } from "preact";
import type { AwardKind } from "../../../generated/player";

const Sparkle = ({ at, size = 1 }: { at: string; size?: number }) => (
  <path class="shine" transform={`translate(${at}) scale(${size})`} d="M0-6Q1-1 6 0Q1 1 0 6Q-1 1-6 0Q-1-1 0-6z" />
);

const FlatCoin = ({ y }: { y: number }) => (
  <g transform={`translate(22 ${y})`}>
    <path class="gold-deep" d="M-17 0v6a17 6.5 0 0 0 34 0V0z" />
    <ellipse class="gold" rx="17" ry="6.5" />
    <ellipse class="gold-light plain" rx="11" ry="3.2" />
  </g>
);

const star = "M0-10L2.9-3.6 9.8-2.9 4.7 1.9 6.1 8.7 0 5.3-6.1 8.7-4.7 1.9-9.8-2.9-2.9-3.6z";

const pictures: Record<AwardKind | "trophy", JSX.Element> = {
  money: (
    <>
      {[44, 36, 28, 20].map((y) => (
        <FlatCoin key={y} y={y} />
      ))}
      <circle class="gold-deep" cx="44" cy="42" r="17" />
      <circle class="gold" cx="42" cy="41" r="17" />
      <circle class="gold-deep plain" cx="42" cy="41" r="12.5" />
      <path class="gold-light plain" transform="translate(42 41.5)" d={star} />
      <Sparkle at="51 13" size={1.3} />
    </>
  ),
  points: (
    <>
      <path class="gem" d="M17 12h30l13 16-28 30L4 28z" />
      <path class="gem-light plain" d="M17.5 13.2L24 28H5.6zM32 13.2L40 28H24zM24 28h16l-8 27z" />
      <path class="gem-deep plain" d="M40 28h18.4L32 56.2zM46.5 13.2L40 28l-8-14.8z" />
      <path class="line" d="M17 12h30l13 16-28 30L4 28z" />
      <Sparkle at="20 19" size={1.2} />
      <Sparkle at="55 50" />
    </>
  ),
  draws: (
    <>
      <path class="gold-deep" transform="rotate(12 32 34)" d="M6 20h52v9a5 5 0 0 0 0 10v9H6v-9a5 5 0 0 0 0-10z" />
      <g transform="rotate(-14 32 32)">
        <path class="paper" d="M4 16h56v11a5 5 0 0 0 0 10v11H4V37a5 5 0 0 0 0-10z" />
        <rect class="accent plain" x="13" y="20.5" width="38" height="23" rx="3" />
        <path class="arrow" d="M39 33.5a7.2 7.2 0 1 1-2-6.6M38.5 23.5v4.5H34" />
      </g>
      <Sparkle at="10 10" />
    </>
  ),
  free_rounds: (
    <>
      <rect class="gold" x="3" y="15" width="58" height="36" rx="7" />
      {[15, 32, 49].map((x) => (
        <g key={x} transform={`translate(${x} 33)`}>
          <rect class="paper" x="-7.5" y="-13" width="15" height="26" rx="2.5" />
          <path class="accent plain" transform="scale(.62)" d={star} />
        </g>
      ))}
      <Sparkle at="54 9" size={1.2} />
    </>
  ),
  goods: (
    <>
      <path class="accent" d="M10 32h44v24a3 3 0 0 1-3 3H13a3 3 0 0 1-3-3z" />
      <path class="accent-deep plain" d="M11 33h42v6H11z" />
      <rect class="accent" x="6" y="22" width="52" height="12" rx="3" />
      <path class="gold" d="M27 22h10v37H27z" />
      <path class="gold" d="M32 22C24 2 10 6 14 16c2 5 10 6 18 6zM32 22C40 2 54 6 50 16c-2 5-10 6-18 6z" />
      <path class="gold-deep plain" d="M29 20c-4-8-10-9-10-6s5 5 10 6zM35 20c4-8 10-9 10-6s-5 5-10 6z" />
      <circle class="gold-light" cx="32" cy="21" r="4.5" />
      <Sparkle at="18 47" size={0.8} />
    </>
  ),
  nothing: (
    <>
      <path class="paper" d="M17 48a12 12 0 0 1-1-24 15 15 0 0 1 29-1 12.5 12.5 0 0 1 2 25z" />
      <path class="shade plain" d="M6.5 39q5 4 12 4h28q7 0 11-5a11.5 11.5 0 0 1-10.5 9H17a11 11 0 0 1-10.5-8z" />
      <path class="line" d="M20 32q3.5 4 7 0M36 32q3.5 4 7 0M29 39.5h5" />
    </>
  ),
  trophy: (
    <>
      <path
        class="gold-deep"
        d="M18 12H5c0 14 6 21 17 22v-5c-7-1-11-5-12-12h8zM46 12h13c0 14-6 21-17 22v-5c7-1 11-5 12-12h-8z"
      />
      <path class="gold-deep" d="M28 38h8l2 13H26z" />
      <path class="gold" d="M16 6h32v16c0 12-7 19-16 19s-16-7-16-19z" />
      <path class="gold-light plain" d="M19 9h5v14q0 7 3 13-8-4-8-14z" />
      <path class="gold-deep plain" transform="translate(33 22) scale(.85)" d={star} />
      <rect class="accent" x="18" y="50" width="28" height="9" rx="2.5" />
      <Sparkle at="55 44" />
    </>
  ),
};

export const AwardPicture = ({ kind }: { kind: keyof typeof pictures }) => (
  <svg class="award-picture" data-kind={kind} viewBox="0 0 64 64" aria-hidden="true">
    {pictures[kind]}
  </svg>
);
