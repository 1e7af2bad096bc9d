import { beforeEach, describe, expect, test, vi } from "vitest";
import { joinMerchant } from "./merchant";
import { Link } from "./net/link";
import { Phase } from "./net/protocol";
import { elapse } from "./testing/browser";
import { bets, freeSpin, load, platform, press, roundMs } from "./testing/page";

vi.mock("centrifuge", () => import("./testing/centrifuge"));
vi.mock("./stage/reels", () => import("./testing/reels"));
vi.mock("./sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

beforeEach(() => {
  platform.seamless = true;
});

const balanceChanged = { code: -1111, data: {} };

async function open(cashierUrl?: string) {
  vi.stubGlobal("parent", globalThis);
  vi.stubGlobal("open", () => {});
  vi.stubGlobal("location", {});
  const page = await load();
  const cashier = joinMerchant({ ...page.loop.rules.value, cashierUrl }, page.api, page.link, page.loop);
  return { ...page, cashier };
}

async function comeBack() {
  document.dispatchEvent(new Event("visibilitychange"));
  await elapse();
}

test.each([
  [{ reason: "limit_reached", limit: "merchant" }, "merchant_limit"],
  [{ reason: "limit_reached", limit: "balance" }, "limit_reached"],
  [{ reason: "blocked" }, "blocked"],
  [{ reason: "wallet_unavailable" }, "wallet_unavailable"],
] as const)("the refusal %o is told as %s, and ends autoplay", async (refusal, notice) => {
  const { loop } = await open();
  platform.refusals.push(refusal);
  loop.startAutoplay({ rounds: 10 });
  await elapse(roundMs);
  expect(loop.notice.value?.reason).toBe(notice);
  loop.dismiss();
  await elapse(roundMs);
  expect([platform.sent.length, loop.waitingFor.value]).toEqual([1, "bet"]);
});

test("a player whom the merchant refuses is not told that their link is broken", async () => {
  const { link, client } = await open();
  client.close(4502, "denied: the merchant refused the player");
  expect(link.state.value).toBe("refused");
});

test("a reload knows the kind of wallet before its welcome, which then decides", async () => {
  await open();
  expect(new Link("ws://platform", "token").seamless.value).toBe(true);
  platform.seamless = false;
  expect((await open()).link.seamless.value).toBe(false);
});

describe("the balance", () => {
  test("is asked for after a push, but not until the round is over", async () => {
    platform.script = freeSpin;
    const { loop, client } = await open();
    await press(loop, 10 * roundMs);
    client.push(balanceChanged);
    await elapse();
    expect(platform.recovers).toBe(1);
    await press(loop, 10 * roundMs);
    expect(platform.recovers).toBe(2);
  });

  test.each([
    [true, 1500],
    [false, 1000],
  ])("is asked for when the tab comes back, if seamless is %s", async (seamless, shown) => {
    platform.seamless = seamless;
    const { loop } = await open();
    platform.balance = 1500;
    await comeBack();
    expect(loop.balance.value).toBe(shown);
  });

  test("that answers Check now decides what is said, and is never shown", async () => {
    const { loop, cashier, api } = await open("https://casino.example/pay");
    const shown: unknown[] = [];
    loop.balance.subscribe((balance) => shown.push(balance));
    const check = async (balance: number) => {
      api.fetchTopUp = async () => ({ status: "done", amount: 0, balance });
      await cashier.check();
      await elapse();
      return cashier.state.value;
    };
    cashier.visit();
    expect([await check(1000), await check(900), await check(1500)]).toEqual(["nothing", "nothing", undefined]);
    expect([shown, cashier.news.value]).toEqual([[1000], undefined]);
  });

  test("counts as a deposit when it rises, though other games had lowered it", async () => {
    const { cashier, client } = await open("https://casino.example/pay");
    cashier.visit();
    const states = [];
    for (const balance of [100, 600]) {
      platform.balance = balance;
      client.push(balanceChanged);
      await elapse();
      states.push(cashier.state.value);
    }
    expect(states).toEqual(["waiting", undefined]);
  });
});

describe("while the wallet is down", () => {
  test("the page says so, asks calmly for as long as it takes, and places no bet", async () => {
    const { loop, link, client } = await open();
    platform.walletDown = true;
    client.push(balanceChanged);
    await press(loop, 60_000);
    loop.press();
    expect([loop.waitsForWallet.value, link.state.value]).toEqual([true, "online"]);
    expect(platform.recovers).toBeLessThan(25);
    Object.assign(platform, { walletDown: false, balance: 700 });
    await elapse(roundMs);
    expect([loop.waitsForWallet.value, loop.balance.value, bets()]).toEqual([false, 700, []]);
    await press(loop);
    expect(bets()).toEqual([20]);
  });

  test("the wait gives way to a lost connection", async () => {
    platform.walletDown = true;
    const { loop, client } = await open();
    expect(loop.waitsForWallet.value).toBe(true);
    client.drop();
    expect(loop.waitsForWallet.value).toBe(false);
  });

  test("leaving still pays the step on the reels", async () => {
    platform.script = [{ stepWin: 30 }];
    const { loop } = await open();
    platform.faults.ack.push("lose_command");
    await press(loop);
    platform.walletDown = true;
    expect([await loop.leave(), platform.balance]).toEqual([true, 1010]);
  });
});

describe("a win that is on its way", () => {
  test.each([
    ["a settled reply", true, [{ stepWin: 30 }]],
    ["a final step", false, [{ stepWin: 30 }, { phase: Phase.mainCascade, final: true, winOnItsWay: true }]],
  ])("is told of for a while after %s", async (_, walletDown, script) => {
    Object.assign(platform, { script, seamless: false }); // Its round may have begun under the other kind.
    const { loop } = await open();
    platform.walletDown = walletDown;
    await press(loop, 2 * roundMs);
    expect(loop.winOnItsWay.value).toBe(true);
    await elapse(10_000);
    expect(loop.winOnItsWay.value).toBe(false);
  });

  test("is not one that the merchant has confirmed", async () => {
    platform.script = [{ stepWin: 30 }];
    const { loop } = await open();
    await press(loop);
    expect([loop.balance.value, loop.winOnItsWay.value]).toEqual([1010, false]);
  });
});
