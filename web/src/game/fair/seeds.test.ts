import { beforeEach, describe, expect, test, vi } from "vitest";
import { Denied } from "../net/http";
import { elapse } from "../testing/browser";
import { cascade, load, platform, press, reload, reqIds, timeoutMs } from "../testing/page";
import { stepWith } from "../testing/steps";
import { maxReceipts, Receipts, wasSeen } from "./receipts";

vi.mock("centrifuge", () => import("../testing/centrifuge"));
vi.mock("../stage/reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

/** Long enough for every try at a seed, and the round. */
const triesMs = 8000;

const placed = () => platform.placed.map(({ commitment }) => commitment);
const heard = (part: "commitment" | "clientSeed") => platform.seeds.heard.map((pair) => pair[part]);

beforeEach(() => {
  platform.seeds.on = true;
});

describe("a spin", () => {
  test("in an ordinary game has no commitment, and asks for no seeds", async () => {
    platform.seeds.on = false;
    const { loop } = await load();
    await press(loop);
    expect([placed(), platform.seeds.clients, loop.seeds.offered.value]).toEqual([[undefined], [], false]);
  });

  test("chooses a seed once, in the connection's name, and keeps it over a reload", async () => {
    await press((await load()).loop);
    const { loop } = await reload();
    await press(loop);
    await press(loop);
    expect([placed(), platform.sent.length, heard("commitment")]).toEqual([["c1", "c1", "c1"], 3, ["c1"]]);
    expect(platform.seeds.clients).toEqual(["client-1", "client-1", "client-1"]);
    expect(loop.seeds.receipts.taken("c1")).toMatchObject({ counter: 3, surprises: [] });
  });

  test("learns from a refusal that the game is provably fair, and is placed once", async () => {
    platform.seeds.on = false;
    const { loop } = await load();
    platform.seeds.on = true;
    await press(loop);
    expect([placed(), platform.sent.length, reqIds().size, loop.notice.value]).toEqual([["c1"], 2, 1, undefined]);
  });

  test("in autoplay goes on under a new seed when the last is spent", async () => {
    const { loop } = await load();
    await press(loop);
    Object.assign(platform.seeds.active ?? {}, { spent: true });
    loop.startAutoplay({ rounds: 3 });
    await elapse(20_000);
    expect(placed()).toEqual(["c1", "c2", "c2", "c2"]);
  });

  test.each([
    [1, true],
    [10_000, undefined],
  ])("that is refused after round %i, as its seed ends, leaves a note if that is early", async (counter, cutShort) => {
    const { loop } = await load();
    await press(loop);
    loop.seeds.receipts.put({
      commitment: "c1",
      clientSeed: "",
      taken: true,
      surprises: [],
      ...loop.seeds.receipts.get("c1"),
      counter,
    });
    Object.assign(platform.seeds.active ?? {}, { spent: true });
    await press(loop);
    expect(["c1", "c2"].map((seed) => loop.seeds.receipts.get(seed)?.cutShort)).toEqual([cutShort, undefined]);
  });

  test("under a seed that the player has had revealed leaves no note", async () => {
    const { loop } = await load();
    await press(loop);
    loop.seeds.receipts.giveUp("c1");
    platform.seeds.reveal();
    await press(loop);
    expect([placed(), loop.seeds.receipts.get("c1")?.cutShort]).toEqual([["c1", "c2"], undefined]);
  });

  test.each([
    ["spent", () => Object.assign(platform.seeds.active ?? {}, { spent: true })],
    ["revealed", () => platform.seeds.reveal()],
  ])("after a reload notes a seed that the server has %s, and none that the player has changed", async (_, end) => {
    await press((await load()).loop);
    end();
    const { loop } = await reload();
    await press(loop);
    expect(await loop.seeds.change("c3", "mine")).toBe("changed");
    expect(["c1", "c2"].map((seed) => loop.seeds.receipts.get(seed)?.cutShort)).toEqual([true, undefined]);
    expect(loop.seeds.receipts.seen.map(({ commitment, counter }) => commitment + counter)).toEqual(["c11", "c21"]);
  });

  test("is never played under a seed that another device chose", async () => {
    platform.seeds.activate("theirs");
    const { loop } = await load();
    await press(loop);
    platform.seeds.activate("theirs again");
    await press(loop);
    expect(placed()).toEqual(["c2", "c4"]);
  });

  test("waits for a game server whose settings are behind", async () => {
    const { loop } = await load();
    platform.seeds.lagging = false;
    await press(loop, 1000);
    platform.seeds.lagging = undefined;
    await elapse(triesMs);
    expect([placed(), reqIds().size, heard("commitment"), loop.notice.value]).toEqual([["c1"], 1, ["c1"], undefined]);
  });

  test.each([
    ["is always refused", { lagging: false }],
    ["cannot read the seeds", { failure: new Error("down") }],
  ])("that %s ends in a notice, and stops autoplay", async (_, trouble) => {
    const { loop } = await load();
    Object.assign(platform.seeds, trouble);
    loop.startAutoplay({ rounds: 10 });
    await elapse(60_000);
    expect([placed(), loop.notice.value?.reason, loop.autoplay.running.value]).toEqual([[], "seed_changed", false]);
    Object.assign(platform.seeds, { lagging: undefined, failure: undefined });
    loop.dismiss();
    await elapse(60_000);
    expect([placed(), loop.waitingFor.value]).toEqual([[], "bet"]);
  });

  test("with a revoked token ends the visit", async () => {
    const { loop, link } = await load();
    platform.seeds.failure = new Denied("token revoked");
    await press(loop);
    expect([placed(), link.state.value]).toEqual([[], "denied"]);
  });

  test("whose reply is lost is one round, even if the seeds change before it is sent again", async () => {
    const { loop } = await load();
    platform.faults.spin.push("lose_reply");
    await press(loop, 100);
    platform.seeds.activate("theirs");
    await elapse(timeoutMs + triesMs);
    expect([placed(), loop.notice.value?.reason]).toEqual([["c1"], "settled"]);
  });
});

describe("the page's own choice", () => {
  test("has a fresh client seed after each refusal", async () => {
    platform.seeds.faults.push("move", "round_open");
    await press((await load()).loop, triesMs);
    expect([placed(), heard("commitment"), new Set(heard("clientSeed")).size]).toEqual([["c2"], ["c1", "c2", "c2"], 3]);
  });

  test.each([
    ["lose_reply", 1],
    ["lose_request", 2],
  ] as const)("survives %s with the same pair", async (fault, sendings) => {
    platform.seeds.faults.push(fault);
    await press((await load()).loop, triesMs);
    expect([placed(), heard("commitment").length, new Set(heard("clientSeed")).size]).toEqual([["c1"], sendings, 1]);
  });

  const refuse = () => {
    throw new Error("refused");
  };
  test.each([
    ["refused", { getItem: refuse, setItem: refuse }],
    ["full", { getItem: (key: string) => (key === "slotd:receipts" ? "[]" : null), setItem: refuse }],
  ])("lasts for the visit where storage is %s", async (_, storage) => {
    vi.stubGlobal("localStorage", storage);
    const { loop } = await load();
    await press(loop);
    await press(loop);
    await press((await reload()).loop);
    expect(placed()).toEqual(["c1", "c1", "c2"]);
  });
});

describe("turning it off", () => {
  test.each(["a refusal", "the rules"])("is told once, when %s gives it away", async (source) => {
    const { loop } = await load();
    await press(loop);
    platform.seeds.on = false;
    if (source === "the rules") {
      await loop.reloadRules();
    }
    loop.startAutoplay({ rounds: 10 });
    await elapse(20_000);
    expect([placed(), loop.notice.value?.reason, loop.autoplay.running.value]).toEqual([["c1"], "fair_off", false]);
    loop.dismiss();
    await elapse(triesMs);
    expect(placed()).toEqual(["c1"]);
    await press(loop);
    await press(loop);
    expect([placed(), loop.notice.value]).toEqual([["c1", undefined, undefined], undefined]);
  });

  test("is told before an unanswered spin is placed as an ordinary one, even after a reload", async () => {
    platform.faults.spin.push("lose_command");
    await press((await load()).loop, 100);
    platform.seeds.on = false;
    const { loop } = await reload();
    await elapse(triesMs);
    expect([placed(), loop.notice.value?.reason]).toEqual([[], "fair_off"]);
  });
});

describe("the player's choice", () => {
  test.each([
    [undefined, "changed"],
    ["lose_reply", "changed"],
    ["lose_request", "failed"],
    ["round_open", "round_open"],
    ["move", "moved"],
  ] as const)("with the fault %s is %s, and is sent once", async (fault, outcome) => {
    const { loop } = await load();
    platform.seeds.faults.push(...(fault ? [fault] : []));
    expect(await loop.seeds.change("c1", "my 种子")).toBe(outcome);
    expect(heard("clientSeed")).toEqual(["my 种子"]);
    expect(!!loop.seeds.receipts.taken("c1")).toBe(outcome === "changed");
  });

  test("is not sent against another commitment by the next spin", async () => {
    const { loop } = await load();
    platform.seeds.faults.push("lose_request");
    await loop.seeds.change("c1", "mine");
    platform.seeds.activate("theirs");
    await press(loop);
    expect([placed(), heard("clientSeed").lastIndexOf("mine")]).toEqual([["c2"], 0]);
  });

  test.each([
    ["", "length"],
    ["x".repeat(65), "length"],
    ["🐂".repeat(64), "changed"],
    [" a", "space"],
    ["a\u200bb", "unprintable"],
  ])("of %j is %s", async (seed, outcome) => {
    expect(await (await load()).loop.seeds.change("c1", seed)).toBe(outcome);
  });
});

describe("a receipt", () => {
  test("notes the rounds that this browser did not see", async () => {
    const { loop } = await load();
    await press(loop);
    platform.seeds.draw("c1");
    await press(loop);
    const receipt = loop.seeds.receipts.taken("c1");
    expect(receipt?.surprises).toEqual([{ expected: 2, got: 3 }]);
    expect([1, 2, 3, 4].filter((counter) => receipt && wasSeen(receipt, counter))).toEqual([1, 3]);
  });

  test("counts an open round whose reply was lost", async () => {
    platform.script = cascade;
    platform.faults.spin.push("lose_reply");
    const { loop } = await load();
    await press(loop, timeoutMs + triesMs);
    expect(loop.seeds.receipts.taken("c1")).toMatchObject({ counter: 1, surprises: [] });
  });

  const blank = { clientSeed: "mine", taken: true, counter: 0, surprises: [] };

  test("takes the same round again, but not another with its counter", () => {
    const receipts = new Receipts();
    receipts.put({ ...blank, commitment: "c" });
    for (const roundId of [7, 7, 8]) {
      receipts.count("c", stepWith("A", { roundId, counter: 1 }));
    }
    expect(receipts.get("c")).toMatchObject({ counter: 1, surprises: [{ expected: 2, got: 1 }] });
  });

  test("that was used longest ago makes room", () => {
    const receipts = new Receipts();
    for (const n of [...Array(maxReceipts).keys(), 0, maxReceipts]) {
      receipts.put({ ...blank, commitment: `${n}` });
    }
    expect(["0", "1", "2"].map((commitment) => !!receipts.get(commitment))).toEqual([true, false, true]);
  });
});
