import { useSignal } from "@preact/signals";
import type { WaterPoint } from "../../generated/admin";
import { moment } from "../format";
import { money, signedMoney } from "../money";

const dayMs = 86_400_000;

/** Places are in percent of the plot, so that it takes any width while its text keeps its size. */
export function WaterChart({
  points,
  threshold,
  currency,
}: {
  points: WaterPoint[];
  threshold: number;
  currency: string;
}) {
  const pointer = useSignal<number | undefined>(undefined);
  const times = points.map(({ at }) => Date.parse(at));
  const levels = points.map(({ level }) => level);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const [lowest, highest] = [Math.min(...levels), Math.max(...levels)];
  const edge = Math.max(1.6 * threshold, 1.15 * highest, -1.15 * lowest, 1);
  const y = (level: number) => 50 - (50 * level) / edge;
  const placed = points.map((point) => ({
    ...point,
    x: last > first ? (100 * (Date.parse(point.at) - first)) / (last - first) : 100,
    y: y(point.level),
  }));
  const wanted = pointer.value ?? 100;
  const marked = placed.reduce((best, point) =>
    Math.abs(point.x - wanted) < Math.abs(best.x - wanted) ? point : best,
  );
  const tick = (time: number) => (last - first > dayMs / 2 ? moment(time).slice(5, 16) : moment(time).slice(11, 16));
  // A code would not fit beside the plot, and the card's title has it.
  const axisText = (level: number) => signedMoney(level, currency).replace(new RegExp(`\\s?${currency}\\s?`), "");
  const roomy = y(threshold) < 42;

  return (
    <figure class="chart">
      <svg
        role="img"
        aria-label={`The water level, between ${money(lowest, currency)} and ${money(highest, currency)}. Its thresholds are ${money(threshold, currency)} either side of zero.`}
        onPointerMove={(event) => {
          const box = event.currentTarget.getBoundingClientRect();
          pointer.value = (100 * (event.clientX - box.left)) / box.width;
        }}
        onPointerLeave={() => {
          pointer.value = undefined;
        }}
      >
        <rect class="high" width="100%" height={`${y(threshold)}%`} />
        <rect class="low" width="100%" y={`${y(-threshold)}%`} height={`${y(threshold)}%`} />
        <line class="zero" x2="100%" y1="50%" y2="50%" />
        {[threshold, -threshold].map((level, side) => (
          <line key={side} class="threshold" x2="100%" y1={`${y(level)}%`} y2={`${y(level)}%`} />
        ))}
        {(roomy ? [threshold, 0, -threshold] : [Math.round(edge), 0, -Math.round(edge)]).map((level) => (
          <text key={level} x="-8" y={`${y(level)}%`} dy="4" text-anchor="end">
            {axisText(level)}
          </text>
        ))}
        <text x="8" y="16">
          High table: paid under the target
        </text>
        <text x="8" y="100%" dy="-8">
          Low table: paid over the target
        </text>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={placed.map((point) => `${point.x},${point.y}`).join(" ")} />
        </svg>
        <circle cx={`${marked.x}%`} cy={`${marked.y}%`} r="4" />
        {pointer.value !== undefined && (
          <text class="reading" x="100%" y="16" dx="-8" text-anchor="end">
            {signedMoney(marked.level, currency)} at {moment(marked.at)}
          </text>
        )}
        {last > first && (
          <text y="100%" dy="18">
            {tick(first)}
          </text>
        )}
        {last > first && (
          <text x="50%" y="100%" dy="18" text-anchor="middle">
            {tick((first + last) / 2)}
          </text>
        )}
        <text x="100%" y="100%" dy="18" text-anchor="end">
          {tick(last)}
        </text>
      </svg>
    </figure>
  );
}
