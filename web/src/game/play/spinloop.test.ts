import { describe, expect, test, vi } from "vitest";
import { Denied } from "../net/http";
import { Phase } from "../net/protocol";
import { elapse } from "../testing/browser";
import {
  bets,
  busy,
  cascade,
  freeSpin,
  load,
  platform,
  press,
  reload,
  reqIds,
  roundMs,
  timeoutMs,
} from "../testing/page";

// The link, the connection and the stage are real. Only the socket and what needs a screen or a speaker are not.
vi.mock("centrifuge", () => import("../testing/centrifuge"));
vi.mock("../stage/reels", () => import("../testing/reels"));
vi.mock("../sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

describe("a round", () => {
  test("a double tap bets once, and a tap during the round is not kept for later", async () => {
    const { loop } = await load();
    loop.press();
    await press(loop, 100);
    await press(loop, 60_000);
    expect([platform.sent.length, loop.balance.value, loop.waitingFor.value]).toEqual([1, 980, "bet"]);
  });

  test("each press is a new bet under a new reqId, at the level chosen", async () => {
    const { loop } = await load();
    await press(loop);
    loop.changeBet(1);
    loop.changeBet(1);
    await press(loop);
    expect([bets(), reqIds().size]).toEqual([[20, 100], 2]);
  });

  test("the bet cannot change while a round is shown", async () => {
    const { loop } = await load();
    await press(loop, 100);
    loop.changeBet(1);
    expect(loop.bet.amount.value).toBe(20);
  });

  test("a win reaches the balance only after it is shown, and cascades need no press", async () => {
    platform.script = cascade;
    const { loop } = await load();
    await press(loop, 100);
    expect([loop.balance.value, platform.balance]).toEqual([980, 980]);
    await elapse(roundMs);
    expect([loop.balance.value, loop.totals.net.value, loop.waitingFor.value]).toEqual([1060, 60, "bet"]);
  });

  test("the first free spin waits for a press, which bets nothing", async () => {
    platform.script = freeSpin;
    const { loop } = await load();
    await press(loop, 60_000);
    expect([loop.waitingFor.value, loop.balance.value]).toEqual(["free_spin", 1010]);
    await press(loop);
    expect([bets(), loop.balance.value]).toEqual([[20], 1060]);
  });

  test("a reload goes on with the open round, and with what it has won", async () => {
    platform.script = freeSpin;
    await press((await load()).loop);
    const { loop } = await reload();
    expect([loop.waitingFor.value, loop.stage.roundWin.value]).toEqual(["free_spin", 30]);
    await press(loop);
    expect([bets(), loop.balance.value]).toEqual([[20], 1060]);
  });

  test("a round that was finished on another device is cleared, since the next press is a bet", async () => {
    platform.script = [{ stepWin: 30, freeTotal: 1 }, { phase: Phase.freeSpin }];
    const { loop, client } = await load();
    await press(loop, 60_000);
    expect(loop.stage.freeTotal.value).toBe(1);
    client.drop();
    platform.unpaid = [];
    client.admit();
    await elapse();
    expect([loop.waitingFor.value, loop.stage.freeTotal.value, loop.stage.roundWin.value]).toEqual(["bet", 0, 0]);
  });

  test("a round that cannot be taken up because the link has expired says so", async () => {
    platform.script = [...freeSpin, ...freeSpin];
    const { loop, link, client, api } = await load();
    await press(loop);
    api.replay = () => Promise.reject(new Denied("token expired"));
    client.drop();
    platform.unpaid.shift(); // It went on elsewhere.
    client.admit();
    await elapse();
    expect(link.state.value).toBe("denied");
  });

  test("a gift shows in the balance, but not in the net result", async () => {
    const { loop } = await load();
    platform.balance += 500;
    loop.refreshBalance();
    await elapse();
    expect(loop.balance.value).toBe(1500);
    await press(loop);
    expect([loop.balance.value, loop.totals.net.value]).toEqual([1480, -20]);
  });
});

describe("an unknown outcome", () => {
  test("a lost reply is recovered, and not bet again", async () => {
    platform.script = cascade;
    platform.faults.spin.push("lose_reply");
    const { loop } = await load();
    await press(loop, timeoutMs + roundMs);
    expect([platform.sent.length, loop.balance.value, loop.notice.value]).toEqual([1, 1060, undefined]);
  });

  test("a lost reply to a round that ended with its spin is told as played", async () => {
    platform.faults.spin.push("lose_reply");
    const { loop } = await load();
    await press(loop, timeoutMs);
    expect([bets(), loop.balance.value, loop.notice.value?.reason]).toEqual([[20], 980, "settled"]);
  });

  test("a lost spin is sent again under the same reqId", async () => {
    platform.faults.spin.push("lose_command");
    const { loop } = await load();
    await press(loop, timeoutMs);
    expect([platform.sent.length, reqIds().size, bets()]).toEqual([2, 1, [20]]);
  });

  test.each(["lose_command", "lose_reply"] as const)("each step is paid once after an ack's %s", async (fault) => {
    platform.script = cascade;
    platform.faults.ack.push(fault);
    const { loop } = await load();
    await press(loop, timeoutMs + roundMs);
    expect([loop.balance.value, loop.stage.roundWin.value, loop.waitingFor.value]).toEqual([1060, 80, "bet"]);
  });

  test("busy is retried under the same reqId, and is not the player's concern", async () => {
    platform.faults.spin.push(...Array(8).fill(busy));
    const { loop, link } = await load();
    await press(loop, 8 * 300);
    expect([bets(), reqIds().size, loop.notice.value, link.state.value]).toEqual([[20], 1, undefined, "online"]);
  });

  test.each([
    [4, "online"],
    [5, "gave_up"],
  ])("after %i in a row the link is %s", async (failures, state) => {
    const { loop, link } = await load();
    platform.faults.spin.push("lose_command");
    platform.faults.recover.push(...Array(failures - 1).fill("lose_command"));
    await press(loop, 60_000);
    expect(link.state.value).toBe(state);
  });

  test("failures that have answers between them do not add up", async () => {
    const { loop, link } = await load();
    for (let round = 0; round < 6; round++) {
      platform.faults.spin.push("lose_command");
      await press(loop, timeoutMs + roundMs);
    }
    expect([bets().length, link.state.value]).toEqual([6, "online"]);
  });

  test("a reload sends an unanswered spin again under the same reqId", async () => {
    platform.faults.spin.push("lose_command");
    await press((await load()).loop, 0);
    await reload(29_000);
    expect([platform.sent.length, reqIds().size, bets()]).toEqual([2, 1, [20]]);
  });

  test.each([
    ["lose_command", "not_placed", []],
    ["lose_reply", "settled", [20]],
  ] as const)("after 30 s a spin is not sent again: %s is told as %s", async (fault, reason, placed) => {
    platform.faults.spin.push(fault);
    await press((await load()).loop, 0);
    const { loop } = await reload(30_000);
    expect([loop.notice.value?.reason, bets()]).toEqual([reason, placed]);
  });

  test("after half an hour it is not mentioned", async () => {
    platform.faults.spin.push("lose_command");
    await press((await load()).loop, 0);
    const { loop } = await reload(30 * 60_000);
    expect([loop.waitingFor.value, platform.sent.length]).toEqual(["bet", 1]);
  });

  test("a spin from before another device took over is not placed by Play here", async () => {
    platform.faults.spin.push("lose_command");
    const { loop, link, client } = await load();
    await press(loop, 0);
    client.close(4503);
    link.takeOver();
    client.admit();
    await elapse(roundMs);
    expect([loop.notice.value?.reason, bets()]).toEqual(["not_placed", []]);
  });

  test("a player who leaves takes back their unanswered spin", async () => {
    platform.faults.spin.push("lose_command");
    const { loop } = await load();
    await press(loop, 0);
    await loop.leave();
    await load();
    expect(platform.sent).toHaveLength(1);
  });
});

describe("a refusal", () => {
  test.each([
    [{ reason: "insufficient_balance" }, "insufficient_balance"],
    [{ reason: "limit_reached", limit: "daily_loss" }, "daily_loss"],
  ] as const)("%j is shown until it is dismissed, and no press gets past it", async (refusal, shown) => {
    platform.refusals.push(refusal);
    const { loop } = await load();
    await press(loop);
    await press(loop);
    expect(loop.notice.value?.reason).toBe(shown);
    loop.dismiss();
    await elapse(roundMs);
    expect([loop.waitingFor.value, platform.sent.length]).toEqual(["bet", 1]);
  });

  test("a bet that is no longer offered brings the new levels", async () => {
    platform.refusals.push({ reason: "invalid_bet" });
    const { loop, client } = await load();
    await press(loop);
    loop.dismiss();
    await elapse();
    client.admit([50]);
    expect([loop.bet.levels.value, loop.bet.amount.value]).toEqual([[50], 50]);
  });

  test("the new levels are not asked for until the lobby has them, and no spin is sent meanwhile", async () => {
    platform.refusals.push({ reason: "invalid_bet" });
    const { loop, client } = await load();
    await press(loop, 100);
    loop.dismiss();
    await elapse(700);
    await press(loop, 199);
    expect([client.connects.length, loop.waitingFor.value, platform.sent.length]).toEqual([1, "wait", 1]);
    await elapse(1);
    expect(client.connects).toHaveLength(2);
  });

  type Page = Awaited<ReturnType<typeof load>>;
  test.each<[string, (page: Page) => unknown]>([
    ["left", ({ loop }) => loop.leave()],
    ["kicked", ({ client }) => client.close(4503)],
  ])("a page that is %s before it has asked for the new levels stays so", async (state, end) => {
    platform.refusals.push({ reason: "invalid_bet" });
    const page = await load();
    await press(page.loop, 100);
    page.loop.dismiss();
    await elapse(100);
    await end(page);
    await elapse(roundMs);
    expect([page.link.state.value, page.client.connects.length]).toEqual([state, 1]);
  });

  test.each([
    { reason: "autoplay_off" },
    { reason: "mode_off" },
    { reason: "too_fast", retryAfterMs: 100 },
    { reason: "seed_changed" },
  ] as const)("%j brings the new rules from a lobby that learns of them a second later", async (refusal) => {
    platform.refusals.push(refusal);
    const { loop, api } = await load();
    const [before, learnsAt] = [loop.rules.value, performance.now() + 1000];
    api.rules = async () => (performance.now() < learnsAt ? before : { ...before, name: "New" });
    await press(loop, 100);
    loop.dismiss();
    await elapse(roundMs);
    expect(loop.rules.value.name).toBe("New");
  });

  test("a rule that changes while the refusal shows is in force once it is dismissed", async () => {
    platform.refusals.push({ reason: "maintenance" });
    const { loop, api } = await load();
    await press(loop);
    const { market, ...rest } = loop.rules.value;
    api.rules = async () => ({ ...rest, market: { ...market, noTurbo: true } });
    loop.dismiss();
    await elapse(10);
    expect(loop.pace.allowed()).toBe(false);
  });

  test("going on after a reality check bets nothing, and only the next spin says so", async () => {
    platform.refusals.push({ reason: "reality_check", session: { seconds: 1800, net: -70 } });
    const { loop } = await load();
    await press(loop);
    expect(loop.totals.net.value).toBe(-70);
    loop.continuePlaying();
    await elapse(roundMs);
    expect(bets()).toEqual([]);
    await press(loop);
    await press(loop);
    expect(platform.placed.map(({ realityChecked }) => realityChecked)).toEqual([true, false]);
  });

  test("a command that is forbidden means that another device has the session", async () => {
    platform.faults.spin.push({ code: 403, message: "forbidden" });
    const { loop, link } = await load();
    await press(loop);
    expect(link.state.value).toBe("kicked");
  });

  test("a session that has closed is opened again, and the spin placed once", async () => {
    platform.faults.spin.push({ code: 409, message: "session_closed" });
    const { loop, client } = await load();
    await press(loop, 1000);
    client.admit();
    await elapse(roundMs);
    expect([bets(), reqIds().size]).toEqual([[20], 1]);
  });

  test("a bad request is shown, and not sent again", async () => {
    platform.faults.spin.push({ code: 400, message: "bad_request: bet" });
    const { loop } = await load();
    await press(loop);
    expect(loop.notice.value).toEqual({ reason: "error", detail: "bad_request: bet" });
    loop.dismiss();
    await elapse(roundMs);
    expect(platform.sent).toHaveLength(1);
  });
});

describe("the market's minimum time between bets", () => {
  test("it is counted down, and a press meanwhile is dropped", async () => {
    const { loop } = await load({ minSpinMs: 5000 });
    await press(loop, 3000);
    expect([loop.waitingFor.value, loop.cooldown.secondsLeft.value]).toEqual(["wait", 2]);
    await press(loop, 2000);
    expect([loop.waitingFor.value, bets()]).toEqual(["bet", [20]]);
  });

  test("autoplay keeps it", async () => {
    const { loop } = await load({ minSpinMs: 5000 });
    loop.startAutoplay({ rounds: 10 });
    await elapse(4999);
    expect(bets()).toHaveLength(1);
    await elapse(1);
    expect(bets()).toHaveLength(2);
  });

  test("a spin that was too fast is waited out, and not sent again", async () => {
    platform.refusals.push({ reason: "too_fast", retryAfterMs: 2000 });
    const { loop } = await load();
    await press(loop, 1999);
    expect([loop.waitingFor.value, loop.cooldown.afterTooFast.value]).toEqual(["wait", true]);
    await elapse(60_000);
    expect([loop.waitingFor.value, loop.notice.value, platform.sent.length]).toEqual(["bet", undefined, 1]);
  });
});
