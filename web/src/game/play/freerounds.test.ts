import { describe, expect, test, vi } from "vitest";
import { elapse } from "../testing/browser";
import { cascade, load, platform, press, reload, roundMs, timeoutMs } from "../testing/page";
import type { SpinLoop } from "./spinloop";

vi.mock("centrifuge", () => import("../testing/centrifuge"));
vi.mock("../stage/reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

function grant(rounds: number) {
  const grantId = platform.grants.length + 1;
  const made = { grantId, status: "active" as const, rounds, played: 0, left: rounds, bet: 40, win: 0, endsAt: "" };
  return platform.grants[platform.grants.push(made) - 1] ?? made;
}

async function playing(rounds: number) {
  const given = grant(rounds);
  const page = await load();
  page.loop.free.choose(given.grantId);
  return { ...page, given };
}

const question = ({ free }: SpinLoop) => free.question.value && [free.question.value.kind, free.question.value.grant];
const charged = () => platform.sent.filter(({ bet, grantId }) => bet > 0 && !grantId);

describe("an offer", () => {
  test("must be answered before any round, and Later leaves the grant alone", async () => {
    grant(2);
    const { loop } = await load();
    await press(loop);
    expect([platform.sent, loop.free.question.value?.kind]).toEqual([[], "offer"]);
    loop.free.later();
    await press(loop);
    expect([charged().length, loop.free.playable.value[0]?.left, question(loop)]).toEqual([1, 2, undefined]);
  });

  test("comes with a push while the page is open, and so does its cancel", async () => {
    const { loop, client } = await load();
    const given = grant(2);
    client.push({ code: -1109, data: given });
    await elapse();
    expect(question(loop)).toMatchObject(["offer", { left: 2 }]);
    loop.free.later();
    Object.assign(given, { status: "cancelled", left: 0 });
    client.push({ code: -1109, data: given });
    await elapse();
    expect(question(loop)).toMatchObject(["ended", { status: "cancelled" }]);
  });

  test("is kept from a frozen player, and comes back when the freeze is lifted", async () => {
    grant(2);
    const { loop } = await load();
    loop.free.withheld.value = true;
    expect(question(loop)).toBeUndefined();
    loop.free.withheld.value = false;
    expect(question(loop)).toMatchObject(["offer", { left: 2 }]);
  });

  test("comes when a scheduled grant starts", async () => {
    const given = Object.assign(grant(2), { status: "scheduled", changesInMs: 60_000 });
    const { loop } = await load();
    Object.assign(given, { status: "active", changesInMs: undefined });
    await elapse(59_000);
    expect(question(loop)).toBeUndefined();
    await elapse(1000);
    expect(question(loop)).toMatchObject(["offer", { left: 2 }]);
  });
});

describe("free rounds", () => {
  test("count down at their own bet, give their total, and only then give way to the player's bet", async () => {
    platform.script = cascade;
    const { loop, given } = await playing(2);
    loop.changeBet(1);
    await press(loop, 20_000);
    expect([loop.free.chosen.value?.left, loop.nextBet, loop.totals.net.value]).toEqual([1, 40, 0]);
    await press(loop, 20_000);
    await press(loop, 20_000);
    expect([platform.sent.length, loop.balance.value]).toEqual([2, 1160]);
    expect(question(loop)).toMatchObject(["ended", { played: 2, win: 160 }]);
    loop.free.close(given.grantId);
    await press(loop);
    expect(charged()).toMatchObject([{ bet: 20 }]);
  });

  test("end autoplay with their last", async () => {
    const { loop } = await playing(3);
    loop.startAutoplay({ rounds: 10, lossLimit: 40 });
    await elapse(10 * roundMs);
    expect([platform.sent.length, charged(), loop.autoplay.running.value]).toEqual([3, [], false]);
  });

  test("that ran out unseen charge nothing, and say what became of them", async () => {
    const { loop, given } = await playing(3);
    await press(loop);
    Object.assign(given, { status: "expired", left: 0 });
    await press(loop);
    await press(loop);
    expect([charged(), loop.notice.value]).toEqual([[], undefined]);
    expect(question(loop)).toMatchObject(["ended", { status: "expired", played: 1 }]);
  });

  test("whose bet has fallen are offered again at the new one", async () => {
    const { loop, given } = await playing(3);
    given.bet = 20;
    await press(loop);
    expect([platform.placed, question(loop)]).toMatchObject([[], ["offer", { bet: 20 }]]);
  });

  test("are still free when a lost spin is sent again, and count it once", async () => {
    const { loop } = await playing(3);
    platform.faults.spin.push("lose_command");
    await press(loop, timeoutMs + roundMs);
    expect([platform.sent.length, charged(), loop.free.chosen.value?.left]).toEqual([2, [], 2]);
  });

  test("give their total after a reload that lost the last one's answer", async () => {
    const before = await playing(1);
    platform.faults.spin.push("lose_reply");
    await press(before.loop, 100);
    const { loop } = await reload();
    loop.dismiss();
    await elapse();
    expect([charged(), question(loop)]).toMatchObject([[], ["ended", { played: 1 }]]);
  });

  test("give their total after every reload until it has been closed, and charge nothing before", async () => {
    const before = await playing(1);
    await press(before.loop);
    const { loop } = await reload();
    await press(loop);
    expect([charged(), question(loop)]).toMatchObject([[], ["ended", { played: 1 }]]);
    loop.free.close(before.given.grantId);
    expect(question((await reload()).loop)).toBeUndefined();
  });

  test("that the platform has forgotten end without figures", async () => {
    const { loop } = await playing(3);
    platform.grants.length = 0;
    loop.refreshBalance();
    await elapse();
    expect(question(loop)).toMatchObject(["ended", { forgotten: true }]);
  });

  test("go on after a reload in mid-round", async () => {
    platform.script = cascade;
    await press((await playing(2)).loop, 100);
    const { loop } = await reload();
    await elapse(20_000);
    expect([question(loop), loop.free.chosen.value]).toMatchObject([undefined, { left: 1, win: 80 }]);
  });
});
