import { describe, expect, test, vi } from "vitest";
import { Phase } from "../net/protocol";
import { elapse } from "../testing/browser";
import { bets, cascade, freeSpin, load, platform, press, reload } from "../testing/page";
import type { SpinLoop } from "./spinloop";

// The link, the connection and the stage are real. Only the socket and what needs a screen or a speaker are not.
vi.mock("centrifuge", () => import("../testing/centrifuge"));
vi.mock("../stage/reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

const win = [{ stepWin: 200, wins: [{ symbol: "A", count: 1, cells: [], win: 200 }] }];

/** How long it is until the page takes the next bet. */
async function msUntilReady(loop: SpinLoop) {
  const start = performance.now();
  do {
    await elapse(10);
  } while (loop.waitingFor.value !== "bet");
  return performance.now() - start;
}

describe("turbo and tap-to-stop", () => {
  test.each([
    [false, 210],
    [true, 580],
  ])("with noTurbo %s, a round in turbo takes %i ms, after a reload too", async (noTurbo, ms) => {
    (await load()).loop.pace.toggleTurbo();
    const { loop } = await load({ noTurbo });
    loop.press();
    expect(await msUntilReady(loop)).toBe(ms);
  });

  test.each([
    [false, 10],
    [true, 480],
  ])("with noTurbo %s, the reels stop %i ms after a tap", async (noTurbo, ms) => {
    const { loop } = await load({ noTurbo });
    await press(loop, 100);
    loop.press();
    expect(await msUntilReady(loop)).toBe(ms);
  });

  test("a tap that stops the reels still shows the win", async () => {
    platform.script = win;
    const { loop } = await load();
    await press(loop, 100);
    await press(loop, 1000);
    expect([loop.stage.winning.value?.stepWin, loop.balance.value]).toEqual([200, 980]);
    await press(loop, 0);
    expect(loop.balance.value).toBe(1180);
  });

  test("a double tap bets once, even if the round is over between its halves", async () => {
    const { loop } = await load();
    loop.pace.toggleTurbo();
    await press(loop, 400);
    expect(loop.waitingFor.value).toBe("bet");
    await press(loop, 200);
    expect(bets()).toEqual([20]);
    await press(loop, 0);
    expect(bets()).toEqual([20, 20]);
  });

  test("a market that forbids them later reaches a page that is in play", async () => {
    const { loop, api } = await load();
    loop.pace.toggleTurbo();
    const { market, ...rest } = loop.rules.value;
    api.rules = async () => ({ ...rest, market: { ...market, noTurbo: true } });
    await elapse(61_000);
    await press(loop);
    expect(loop.pace.turbo.value).toBe(false);
  });

  test("neither shortens the market's time between bets", async () => {
    const { loop } = await load({ minSpinMs: 2500 });
    loop.pace.toggleTurbo();
    await press(loop, 100);
    loop.press();
    expect(await msUntilReady(loop)).toBe(2400);
  });
});

describe("free spins", () => {
  const threeFreeSpins = [{ stepWin: 1 }, ...Array(3).fill({ phase: Phase.freeSpin, stepWin: 1 })];

  test("they run on by themselves once started, and the next bet does not", async () => {
    platform.script = threeFreeSpins;
    const { loop } = await load({ noAutoplay: true });
    await press(loop);
    await press(loop, 60_000);
    expect([bets(), loop.balance.value, loop.waitingFor.value]).toEqual([[20], 984, "bet"]);
    await press(loop, 60_000);
    expect(loop.waitingFor.value).toBe("free_spin");
  });

  test("they wait while the player reads something else", async () => {
    platform.script = threeFreeSpins;
    const { loop } = await load();
    await press(loop);
    await press(loop, 100);
    loop.hold();
    await elapse(60_000);
    expect([loop.balance.value, loop.waitingFor.value]).toEqual([982, "free_spin"]);
  });
});

describe("the bet", () => {
  test("the player's choice outlives a reload", async () => {
    (await load()).loop.chooseBet(100);
    expect((await reload()).loop.bet.amount.value).toBe(100);
  });

  test("a choice that is no longer offered gives way to a lower one, not a higher", async () => {
    const { loop, client } = await load();
    loop.chooseBet(100);
    client.drop();
    client.admit([20, 50, 110]);
    expect(loop.bet.amount.value).toBe(50);
  });
});

describe("leaving", () => {
  test.each([
    ["the reels still turn", 100],
    ["the win shows", 800],
  ])("while %s, a round's last step is paid before the balance goes back", async (_, afterMs) => {
    platform.script = win;
    const { loop, link } = await load();
    await press(loop, afterMs);
    expect([loop.leavesRoundOpen, platform.balance]).toEqual([false, 980]);
    await loop.leave();
    expect([link.state.value, platform.departures]).toEqual([
      "left",
      [{ client: "client-1", balance: 1180, connected: false }],
    ]);
  });

  test("a round with more to come is warned of, and only what is on screen is paid", async () => {
    platform.script = cascade;
    const { loop } = await load();
    await press(loop, 100);
    expect(loop.leavesRoundOpen).toBe(true);
    await loop.leave();
    await elapse(60_000);
    expect([platform.balance, platform.unpaid.length]).toEqual([1010, 1]);
  });

  test("a free spin that has not been seen is kept for the player's return", async () => {
    platform.script = [...freeSpin, { phase: Phase.freeCascade }];
    const { loop } = await load();
    await press(loop);
    await loop.leave();
    expect(platform.unpaid).toHaveLength(2);
  });

  test("a win that cannot be paid for want of a connection is warned of, unless the player has moved on", async () => {
    platform.script = win;
    const { loop, client } = await load();
    await press(loop, 800);
    client.drop();
    expect(loop.leavesRoundOpen).toBe(true);
    client.close(4503);
    expect(loop.leavesRoundOpen).toBe(false);
  });

  test("a win that could not be paid is said before the page goes, and a lost connection is not made again", async () => {
    platform.script = win;
    const { loop, link, client, api } = await load();
    await press(loop, 800);
    platform.faults.recover.push("lose_command");
    api.leave = () => new Promise(() => {});
    const first = loop.leave();
    await elapse(100);
    client.drop();
    await elapse(5000);
    expect([await first, link.state.value, client.state]).toEqual([false, "left_unpaid", "disconnected"]);

    const second = loop.leave();
    await elapse(5000);
    expect([await second, loop.leavesRoundOpen]).toEqual([true, false]);
  });

  test("autoplay places no bet meanwhile", async () => {
    const { loop } = await load();
    loop.startAutoplay({ rounds: 10 });
    await elapse(700);
    await loop.leave();
    await elapse(60_000);
    expect(bets()).toEqual([20]);
  });
});

describe("autoplay", () => {
  test("it plays its number of rounds with their free spins, each marked as automatic", async () => {
    platform.script = freeSpin;
    const { loop } = await load();
    loop.startAutoplay({ rounds: 3 });
    await elapse(60_000);
    expect(platform.placed.map(({ auto }) => auto)).toEqual([true, true, true]);
    expect([loop.waitingFor.value, loop.autoplay.running.value, loop.balance.value]).toEqual(["bet", false, 1180]);
  });

  type Page = Awaited<ReturnType<typeof load>>;
  test.each<[string, (page: Page) => void]>([
    ["the Stop button", ({ loop }) => loop.autoplay.stop()],
    ["the spin button", ({ loop }) => loop.press()],
    ["a refusal", () => platform.refusals.push({ reason: "too_fast", retryAfterMs: 100 })],
    [
      "a lost connection",
      ({ client }) => {
        client.drop();
        client.admit();
      },
    ],
  ])("it stops at %s", async (_, interrupt) => {
    const page = await load();
    page.loop.startAutoplay({ rounds: 10 });
    await elapse(100);
    interrupt(page);
    await elapse(60_000);
    expect([bets(), page.loop.waitingFor.value]).toEqual([[20], "bet"]);
  });

  test("it stops before a round that could pass the loss limit", async () => {
    const { loop } = await load();
    loop.startAutoplay({ rounds: 50, lossLimit: 70 });
    await elapse(60_000);
    expect([bets(), loop.autoplay.stoppedAt.value]).toEqual([[20, 20, 20], "loss"]);
    await press(loop);
    expect([bets().length, loop.autoplay.stoppedAt.value]).toEqual([4, undefined]);
  });

  test("wins count against its losses", async () => {
    platform.script = [{ stepWin: 10 }];
    const { loop } = await load();
    loop.startAutoplay({ rounds: 50, lossLimit: 70 });
    await elapse(60_000);
    expect(loop.balance.value).toBe(940);
  });

  test.each([
    [80, 1, "win"],
    [81, 3, undefined],
  ])("with a win limit of %i, rounds that win 80 in two steps are played %i times", async (winLimit, rounds, why) => {
    platform.script = cascade;
    const { loop } = await load();
    loop.startAutoplay({ rounds: 3, winLimit });
    await elapse(60_000);
    expect([bets().length, loop.autoplay.stoppedAt.value]).toEqual([rounds, why]);
  });

  test("it stops when a round has ended unseen, since its limits would miss that round", async () => {
    platform.script = [{ stepWin: 500 }];
    platform.faults.ack.push("lose_reply");
    const { loop } = await load();
    loop.startAutoplay({ rounds: 10, winLimit: 100 });
    await elapse(60_000);
    expect(bets()).toEqual([20]);
  });
});
