import { beforeEach, describe, expect, test, vi } from "vitest";
import type { BetMode } from "../../generated/player";
import { elapse } from "../testing/browser";
import { freeSpin, load, platform, press, reload, roundMs, timeoutMs } from "../testing/page";
import { wordsFor } from "../text";
import { paidFromNow } from "../ui/FreeRounds";
import type { Offer } from "./betmodes";
import type { SpinLoop } from "./spinloop";

vi.mock("centrifuge", () => import("../testing/centrifuge"));
vi.mock("../stage/reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

const ante: BetMode = { name: "ante", cost: 125, betLevels: [20] };
const buy: BetMode = { name: "buy", cost: 1000, buys: "freeSpin", betLevels: [20, 100] };

beforeEach(() => {
  platform.modes = [ante, buy];
});

const placed = () => platform.placed.map(({ bet, mode }) => `${bet} ${mode ?? ""}`.trim());
const offerOf = (loop: SpinLoop) => loop.modes.buys.value[0] as Offer;

describe("an ante", () => {
  test("is paid on every spin while it is on, and leaves the base bet as it was", async () => {
    const { loop } = await load();
    loop.toggleAnte();
    await press(loop);
    await press(loop);
    expect([loop.nextBet, loop.nextStake]).toEqual([20, 25]);
    loop.toggleAnte();
    await press(loop);
    expect(placed()).toEqual(["25 ante", "25 ante", "20"]);
  });

  test("goes off at a bet that does not allow it, and stays off", async () => {
    const { loop } = await load();
    loop.toggleAnte();
    loop.changeBet(1);
    await press(loop);
    loop.changeBet(-1);
    await press(loop);
    expect(placed()).toEqual(["100", "20"]);
  });

  test("goes off when its price changes, and stops autoplay", async () => {
    const { loop } = await load();
    loop.toggleAnte();
    loop.startAutoplay({ rounds: 10 });
    await elapse(100);
    platform.modes = [{ ...ante, cost: 200 }];
    await loop.reloadRules();
    await elapse(5 * roundMs);
    expect([placed(), loop.nextStake]).toEqual([["25 ante"], 20]);
  });

  test("counts at its price against autoplay's loss limit", async () => {
    const { loop } = await load();
    loop.toggleAnte();
    loop.startAutoplay({ rounds: 10, lossLimit: 80 });
    await elapse(10 * roundMs);
    expect([placed(), loop.autoplay.stoppedAt.value]).toEqual([["25 ante", "25 ante", "25 ante"], "loss"]);
  });

  test("is on again after a reload in its round", async () => {
    platform.script = freeSpin;
    const first = await load();
    first.loop.toggleAnte();
    await press(first.loop);
    const { loop } = await reload();
    expect([loop.nextBet, loop.nextStake]).toEqual([20, 25]);
  });

  test("is withdrawn on mode_off, even if the rules cannot be read", async () => {
    const { loop, api } = await load();
    loop.toggleAnte();
    platform.modes = [];
    api.rules = () => Promise.reject(new Error("offline"));
    await press(loop);
    expect([loop.notice.value?.reason, loop.modes.antes.value, loop.nextStake]).toEqual(["mode_off", [], 20]);
  });

  test("is not sent with a free round, in which nothing can be bought", async () => {
    platform.grants.push({ grantId: 7, status: "active", rounds: 5, played: 0, left: 5, bet: 20, win: 0, endsAt: "" });
    const { loop } = await load();
    loop.toggleAnte();
    loop.free.choose(7);
    loop.buy(offerOf(loop));
    await press(loop);
    expect(platform.placed).toMatchObject([{ bet: 20, grantId: 7, mode: undefined }]);
  });

  test("is named when free rounds end, and its price is not called the bet", async () => {
    const { loop } = await load();
    expect(paidFromNow(wordsFor("en"), loop)).toBe("From now on, each round costs your bet of $0.20.");
    loop.toggleAnte();
    expect(paidFromNow(wordsFor("en"), loop)).toBe("The ante is on, so from now on each round costs $0.25.");
  });

  test("of several, each comes in turn and then none", async () => {
    platform.modes = [ante, { ...ante, name: "super", cost: 200 }];
    const { loop } = await load();
    const prices = [1, 2, 3].map(() => {
      loop.toggleAnte();
      return loop.nextStake;
    });
    expect(prices).toEqual([25, 40, 20]);
  });
});

describe("a purchase", () => {
  test("is made once however it is pressed, and the next spin is an ordinary one", async () => {
    const { loop } = await load();
    const offer = offerOf(loop);
    loop.buy(offer);
    loop.buy(offer);
    await elapse(100);
    expect(loop.bought.value).toBe(200);
    loop.buy(offer);
    await elapse(roundMs);
    await press(loop);
    expect([placed(), loop.bought.value]).toEqual([["200 buy", "20"], undefined]);
  });

  test("is sent at the price that was confirmed, though the bet has changed", async () => {
    const { loop } = await load();
    const offer = offerOf(loop);
    loop.changeBet(1);
    await loop.reloadRules();
    loop.buy(offer);
    await elapse(roundMs);
    expect(placed()).toEqual(["200 buy"]);
  });

  test("is not made if new math has made its price that of another bet", async () => {
    const { loop } = await load();
    const offer = offerOf(loop);
    platform.modes = [{ ...buy, cost: 2000 }];
    loop.buy(offer);
    await elapse(roundMs);
    expect([placed(), loop.notice.value?.reason]).toEqual([[], "invalid_bet"]);
  });

  test("takes the place of the ante for its own round", async () => {
    const { loop } = await load();
    loop.toggleAnte();
    loop.buy(offerOf(loop));
    await elapse(roundMs);
    await press(loop);
    expect(placed()).toEqual(["200 buy", "25 ante"]);
  });

  test("is never made by autoplay, nor kept until it ends", async () => {
    const { loop } = await load();
    loop.startAutoplay({ rounds: 2 });
    loop.buy(offerOf(loop));
    await elapse(3 * roundMs);
    await press(loop);
    expect(placed()).toEqual(["20", "20", "20"]);
  });

  test.each([
    ["lose_command", "a reload"],
    ["lose_command", "a timeout"],
    ["lose_reply", "a reload"],
  ] as const)("with %s and %s is made once, in its mode", async (fault, then) => {
    platform.script = freeSpin;
    platform.faults.spin.push(fault);
    const first = await load();
    first.loop.buy(offerOf(first.loop));
    await elapse(100);
    const { loop } = then === "a reload" ? await reload() : first;
    await elapse(timeoutMs + roundMs);
    expect([placed(), loop.bought.value, loop.nextBet]).toEqual([["200 buy"], 200, 20]);
  });

  test("that is refused gives its price, and is not tried again", async () => {
    platform.refusals.push({ reason: "insufficient_balance" });
    const { loop } = await load();
    loop.buy(offerOf(loop));
    await elapse(roundMs);
    expect(loop.notice.value).toMatchObject({ reason: "insufficient_balance", price: 200 });
    loop.dismiss();
    await elapse(roundMs);
    await press(loop);
    expect(placed()).toEqual(["20"]);
  });

  test.each([
    [199, false, undefined],
    [1999, true, undefined],
    [2000, true, "big"],
  ])("that wins %i is judged by its price", async (stepWin, isAhead, banner) => {
    platform.script = [{ stepWin }];
    const { loop } = await load();
    loop.buy(offerOf(loop));
    await elapse(1000);
    expect([loop.stage.isAhead, loop.stage.banner.value?.kind]).toEqual([isAhead, banner]);
  });
});
