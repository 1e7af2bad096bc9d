import type { Paytable, Step } from "../../generated/player";
import { isFree, Phase } from "../net/protocol";
import { ladder } from "../play/maths";
import { hasDrawnHeights } from "../play/spinrules";
import { heightOf } from "../stage/screen";
import type { Stage } from "../stage/stage";
import { useWords, type Words } from "../text";
import { Picture } from "./Picture";

const rungsShown = 6;

/** What stands above the reels: the multipliers, the ways, and the counters of features. */
export function Marquee({ stage }: { stage: Stage }) {
  const [words, step, freeTotal] = [useWords(), stage.step.value, stage.freeTotal.value];
  const respinning = step?.phase === Phase.respin;
  const gauges = (respinning ? respinGauges(stage, words) : spinGauges(stage, words)).filter(Boolean);
  const [freeNo, items] = [step?.freeNo ?? 0, gauges.length + Number(freeTotal > 0)];
  const counter = items > 2 ? words.stage.freeShort : words.freeCounter;
  return (
    <div class="marquee" data-items={items}>
      {gauges}
      {freeTotal > 0 && (
        <p class="free-counter" data-testid="free-spins">
          {counter(freeNo, freeTotal)}
        </p>
      )}
    </div>
  );
}

function spinGauges(stage: Stage, words: Words) {
  const [{ paytable }, step, landed] = [stage.math, stage.step.value, stage.landed.value];
  const inFeature = stage.freeTotal.value > 0;
  const rungs = step?.phase === Phase.bonus ? [] : ladder(paytable, inFeature && !!step && isFree(step));
  const current = Math.min(step?.extras?.rung ?? stage.cascadeIndex.value, rungs.length - 1);
  const settled = landed === step ? step : undefined;
  // Whatever of the step's multiplier the ladder does not explain was drawn, or lies on the reels.
  const drawn = settled ? settled.multiplier / 100 / (rungs[current] ?? 1) : 1;
  const { collected, chosen } = (inFeature && landed?.extras) || {};
  const showsWays = !!paytable.ways && (hasDrawnHeights(paytable) || (stage.hasBreakdown && !inFeature));
  return [
    rungs.length > 0 && <Ladder key="ladder" rungs={rungs} current={current} />,
    showsWays && landed && (
      <p key="ways" class="ways-mark" data-testid="ways">
        {words.stage.ways(waysOn(paytable, landed))}
      </p>
    ),
    showsWays && !landed && (
      <p key="ways" class="ways-mark">
        {(hasDrawnHeights(paytable) ? words.stage.upToWays : words.stage.ways)(paytable.ways ?? 0)}
      </p>
    ),
    drawn > 1 && <Gauge key="drawn" name="multiplier" label={words.multiplier} value={`×${drawn}`} />,
    collected && <Gauge key="collected" name="collected" label={words.stage.collected} value={`×${collected}`} />,
    chosen && (
      <p key="chosen" class="gauge" data-testid="chosen">
        <small>{words.stage.expands}</small> <Picture theme={stage.theme} symbol={chosen} />
      </p>
    ),
  ];
}

function respinGauges(stage: Stage, words: Words) {
  const { respins = 0, cash = [] } = stage.landed.value?.extras ?? {};
  const total = cash.reduce((sum, { value }) => sum + value, 0);
  return [
    <Gauge key="respins" name="respins" label={words.stage.respins} value={String(respins)} />,
    <Gauge key="cash" name="cash" label={words.stage.total} value={words.money(total)} />,
  ];
}

function waysOn({ grid, ways = 0 }: Paytable, step: Step) {
  const heights = Array.from({ length: grid.cols }, (_, col) => heightOf(step, col));
  return step.phase === Phase.respin ? ways : heights.reduce((product, height) => product * height, 1);
}

const Gauge = ({ name, label, value }: { name: string; label: string; value: string }) => (
  <p class="gauge" data-testid={name}>
    <small>{label}</small> <b key={value}>{value}</b>
  </p>
);

function Ladder({ rungs, current }: { rungs: number[]; current: number }) {
  const words = useWords();
  const first = Math.max(Math.min(current - 2, rungs.length - rungsShown), 0);
  return (
    <ol class="ladder" aria-label={words.multiplier}>
      {rungs.slice(first, first + rungsShown).map((times, i) => (
        <li key={first + i} aria-current={first + i === current}>
          ×{times}
        </li>
      ))}
    </ol>
  );
}
