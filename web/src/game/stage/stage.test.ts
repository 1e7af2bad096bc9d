import { beforeEach, expect, test, vi } from "vitest";
import type { Paytable, Step } from "../../generated/player";
import { endedByCap, Phase } from "../net/protocol";
import { elapse, stubBrowser } from "../testing/browser";
import { paytableWith, stepWith } from "../testing/steps";
import { wordsFor } from "../text";
import { Reels } from "./reels";
import { Stage } from "./stage";

vi.mock("./reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {}, cash() {} } }));

beforeEach(() => void stubBrowser());

const stageFor = (parts: Partial<Paytable> = {}) =>
  new Stage({ paytable: paytableWith(parts), paylines: [], scatterReels: { main: [], free: [] } }, wordsFor("en"));
const round = (...steps: Partial<Step>[]) => steps.map((fields, step) => stepWith("ABC CAB", { step, ...fields }));

async function play(stage: Stage, steps: Step[]) {
  for (const step of steps) {
    await Promise.all([stage.play(step, new AbortController().signal), vi.runAllTimersAsync()]);
  }
}

test.each(Object.entries(Phase))("a step of %s can be the first that a page shows", async (_, phase) => {
  const [stage, step] = [stageFor(), stepWith("ABC CAB", { step: 4, phase, stepWin: 30 })];
  await play(stage, [step]);
  expect([stage.has(step), stage.landed.value, stage.roundWin.value]).toEqual([true, step, 30]);
});

test("respins are announced once, and their count changes only when the cells have stopped", async () => {
  const [stage, banners] = [stageFor(), [] as unknown[]];
  stage.banner.subscribe((banner) => banner && banners.push(banner));
  const steps = round(
    ...[3, 2, 3].map((respins, i) => ({ phase: i ? Phase.respin : Phase.mainSpin, extras: { respins } })),
  );
  await play(stage, steps.slice(0, 2));
  void stage.play(steps[2] as Step, new AbortController().signal);
  await elapse(900);
  expect(stage.landed.value?.extras?.respins).toBe(2);
  await elapse(200);
  expect([stage.landed.value?.extras?.respins, banners]).toEqual([3, [{ kind: "respins", spins: 3 }]]);
});

test("a step that follows a spin keeps its place in the cascade, after a reload too", async () => {
  const steps = round({}, { phase: Phase.mainCascade }, { phase: Phase.mainMultiplied });
  const [played, resumed] = [stageFor(), stageFor()];
  await play(played, steps);
  resumed.resume(steps);
  expect([played.cascadeIndex.value, resumed.cascadeIndex.value]).toEqual([1, 1]);
});

test.each([
  ["first", [[0, 0]]],
  [
    "every",
    [
      [0, 0],
      [0, 1],
    ],
  ],
] as const)("with scatters counted on %s screen, a cascade takes %j", async (scatters, gone) => {
  const cascade = vi.spyOn(Reels.prototype, "cascade");
  const wins: Step["wins"] = [
    { symbol: "A", count: 1, cells: [[0, 0]], win: 1 },
    { kind: "scatter", symbol: "B", count: 1, cells: [[0, 1]], win: 1 },
  ];
  await play(stageFor({ cascade: { enabled: true, scatters } }), round({ wins }, { phase: Phase.mainCascade }));
  expect(cascade.mock.lastCall?.[0]).toEqual(gone);
});

test("a round that ends with respins left has reached its largest win", () => {
  expect([endedByCap(stepWith("A", { extras: { respins: 3 } })), endedByCap(stepWith("A"))]).toEqual([true, false]);
});
