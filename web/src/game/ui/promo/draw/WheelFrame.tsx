import { pointAt } from "../../../promo/wheellabel";

const lamps = Array.from({ length: 24 }, (_, i) => pointAt(i / 24, 109));

/** All of the wheel that stands still: the rim with its lamps, the hub and the pointer. The disc's radius is 100. */
export const WheelFrame = ({ emblem }: { emblem: string }) => (
  <svg class="wheel-frame" viewBox="-120 -120 240 240" aria-hidden="true">
    <defs>
      <linearGradient id="wheel-metal" x2="0.35" y2="1">
        <stop class="light" />
        <stop offset="0.3" />
        <stop offset="0.65" class="deep" />
        <stop offset="1" />
      </linearGradient>
      <radialGradient id="wheel-depth">
        <stop offset="0.2" stop-color="#fff" stop-opacity="0.22" />
        <stop offset="0.45" stop-color="#fff" stop-opacity="0" />
        <stop offset="0.88" stop-opacity="0" />
        <stop offset="1" stop-opacity="0.5" />
      </radialGradient>
      <radialGradient id="wheel-lamp">
        <stop offset="0.2" stop-color="#fff" />
        <stop offset="0.4" class="light" />
        <stop offset="0.48" class="glow" stop-opacity="0.6" />
        <stop offset="1" class="glow" stop-opacity="0" />
      </radialGradient>
    </defs>
    <circle r="100" fill="url(#wheel-depth)" />
    <g fill="none" stroke="url(#wheel-metal)">
      <circle r="109" class="channel" stroke-width="18" />
      <circle r="117.5" stroke-width="5" />
      <circle r="101" stroke-width="3.5" />
    </g>
    {[0, 1].map((half) => (
      <g key={half} class="lamps" fill="url(#wheel-lamp)">
        {lamps.map(([cx, cy], i) => i % 2 === half && <circle key={i} {...{ cx, cy }} r="7" />)}
      </g>
    ))}
    <circle r="25" cy="2" opacity="0.4" />
    <circle r="22" class="hub" stroke="url(#wheel-metal)" stroke-width="4" />
    <image href={emblem} x="-18" y="-18" width="36" height="36" />
    <g class="pointer">
      <path d="M0-88L-11.5-110a13 13 0 1 1 23 0z" fill="url(#wheel-metal)" />
      <circle cy="-116" r="7" />
      <circle class="shine" cx="-2" cy="-118.5" r="2" />
    </g>
  </svg>
);
