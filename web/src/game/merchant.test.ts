import { describe, expect, test, vi } from "vitest";
import type { Rules, TopUp } from "../generated/player";
import { joinMerchant } from "./merchant";
import { elapse } from "./testing/browser";
import { Centrifuge } from "./testing/centrifuge";
import { bets, cascade, freeSpin, load, platform, press, roundMs } from "./testing/page";

vi.mock("centrifuge", () => import("./testing/centrifuge"));
vi.mock("./stage/reels", () => import("./testing/reels"));
vi.mock("./sound", () => ({ sounds: { spin() {}, win() {}, fanfare() {} } }));

const casino = "https://casino.example";
const links = { returnUrl: "lucky://home", cashierUrl: `${casino}/pay?to=ann` };

/** Loads a game, in a tab or in the frame of a parent with the given origin. */
async function open(given: Partial<Rules>, parentOrigin?: string) {
  const heard: { type: string }[] = [];
  const postMessage = (message: { type: string }, to: string) =>
    ["*", parentOrigin].includes(to) && heard.push(message);
  const [events, opened] = [new EventTarget(), [] as string[]];
  vi.stubGlobal("parent", parentOrigin ? { postMessage } : globalThis);
  vi.stubGlobal("location", { assign: (url: string) => opened.push(`here ${url}`) });
  vi.stubGlobal("open", (url: string) => opened.push(`beside ${url}`));
  const page = await load();
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  /** What the player has at the casino, who has asked for it, and what goes wrong. */
  const account = { balance: 0, asked: 0, fault: undefined as TopUp["status"] | Error | undefined };
  page.api.fetchTopUp = async () => {
    account.asked++;
    if (account.fault instanceof Error) {
      throw account.fault;
    }
    const amount = account.fault ? 0 : account.balance;
    account.balance -= amount;
    platform.balance += amount;
    return { status: account.fault ?? "done", amount };
  };
  const cashier = joinMerchant({ ...page.loop.rules.value, ...given }, page.api, page.link, page.loop);
  const send = async (data: unknown, from: object = {}) => {
    events.dispatchEvent(
      Object.assign(new Event("message"), { data, origin: parentOrigin, source: window.parent }, from),
    );
    await elapse();
  };
  const comeBack = async () => {
    document.dispatchEvent(new Event("visibilitychange"));
    events.dispatchEvent(new Event("focus"));
    await elapse();
  };
  return { ...page, cashier, account, heard, opened, send, comeBack, types: () => heard.map(({ type }) => type) };
}

const balance = (amount: number) => ({ type: "slotd:balance", balance: amount, currency: "USD", decimals: 2 });

describe("the cashier", () => {
  test("is offered to a player with nothing, whose deposit comes in as they return", async () => {
    platform.balance = 0;
    const { cashier, account, opened, comeBack, loop } = await open(links);
    await comeBack();
    expect([cashier.state.value, account.asked]).toEqual(["offered", 0]);
    cashier.visit();
    expect(opened).toEqual([`beside ${links.cashierUrl}`]);
    await comeBack();
    expect([cashier.state.value, account.asked]).toEqual(["nothing", 1]);
    account.balance = 500;
    await comeBack();
    expect([cashier.state.value, cashier.news.value, loop.balance.value]).toEqual([undefined, { amount: 500 }, 500]);
    await comeBack();
    expect(account.asked).toBe(2);
  });

  test("is not pressed on a player who has money, and an app's opens in place", async () => {
    const { cashier, opened, loop } = await open({ cashierUrl: "lucky://pay" });
    expect(cashier.state.value).toBeUndefined();
    loop.startAutoplay({ rounds: 10 });
    cashier.visit();
    await elapse(3 * roundMs);
    expect([opened, bets()]).toEqual([["here lucky://pay"], [20]]);
  });

  test("is not pressed on a player who has free rounds to play", async () => {
    platform.balance = 0;
    platform.grants.push({ grantId: 1, status: "active", rounds: 5, played: 0, left: 5, bet: 40, win: 0, endsAt: "" });
    const { cashier, loop } = await open(links);
    expect([cashier.state.value, loop.free.question.value?.kind]).toEqual([undefined, "offer"]);
  });

  test("says when the casino is slow or fails", async () => {
    const { cashier, account } = await open(links);
    cashier.visit();
    for (const [fault, state] of [
      ["pending", "pending"],
      ["failed", "failed"],
      [new Error("429"), "failed"],
    ] as const) {
      account.fault = fault;
      await cashier.check();
      expect(cashier.state.value).toBe(state);
    }
  });

  test("stops waiting when the money came with a new connection instead", async () => {
    const { cashier, client } = await open(links);
    cashier.visit();
    client.drop();
    platform.balance += 500;
    await elapse();
    Centrifuge.latest.admit();
    await elapse();
    expect(cashier.state.value).toBeUndefined();
  });

  test("a top-up that the merchant began ends a refusal for lack of money", async () => {
    const { cashier, client, loop } = await open({});
    platform.refusals.push({ reason: "insufficient_balance" });
    await press(loop);
    platform.balance += 300;
    client.push({ code: -1110, data: { amount: 500, repaid: 200 } });
    await elapse();
    expect([loop.notice.value, loop.balance.value, cashier.news.value?.repaid]).toEqual([undefined, 1300, 200]);
  });
});

describe("the parent", () => {
  test("hears of a round, and of nothing that the player has not seen", async () => {
    platform.script = freeSpin;
    const { loop, heard } = await open(links, casino);
    await press(loop, 10 * roundMs);
    const started = { type: "slotd:round_started", roundId: 1, bet: 20 };
    const before = [{ type: "slotd:ready" }, balance(1000), balance(980), started, balance(1010)];
    expect(heard).toEqual(before);
    await press(loop, 0);
    expect(heard).toEqual(before);
    await elapse(3 * roundMs);
    expect(heard).toEqual([...before, balance(1060), { ...started, type: "slotd:round_ended", win: 80 }]);
  });

  test("hears no win of a round that ended elsewhere", async () => {
    platform.script = freeSpin;
    const { loop, client, heard } = await open(links, casino);
    await press(loop, 10 * roundMs);
    client.drop();
    platform.unpaid = [];
    await elapse();
    Centrifuge.latest.admit();
    await elapse();
    expect(heard.at(-1)).toEqual({ type: "slotd:round_ended", roundId: 1, bet: 20 });
  });

  test("stops autoplay, and has a deposit fetched", async () => {
    const { loop, send, account, heard } = await open(links, casino);
    loop.startAutoplay({ rounds: 10 });
    await send({ type: "slotd:stop_autoplay" });
    await elapse(3 * roundMs);
    expect(bets()).toEqual([20]);
    account.balance = 500;
    await send({ type: "slotd:refresh" });
    expect(heard.at(-1)).toEqual(balance(1480));
  });

  test("has a deposit fetched once the page is online again", async () => {
    const { client, send, account, loop } = await open(links, casino);
    client.drop();
    account.balance = 500;
    await send({ type: "slotd:refresh" });
    Centrifuge.latest.admit();
    await elapse();
    expect(loop.balance.value).toBe(1500);
  });

  test("causes no debit without a cashier_url", async () => {
    const { send, account, loop } = await open({ returnUrl: `${casino}/lobby` }, casino);
    platform.balance = 1200;
    await send({ type: "slotd:refresh" });
    expect([account.asked, loop.balance.value]).toEqual([0, 1200]);
  });

  test.each(["https://www.casino.example", "http://casino.example", "null"])("at %s is not trusted", async (origin) => {
    platform.script = cascade;
    const { loop, cashier, send, account, types } = await open(links, origin);
    await press(loop);
    await send({ type: "slotd:refresh" });
    cashier.visit();
    expect([types(), account.asked]).toEqual([["slotd:ready", "slotd:cashier"], 0]);
  });

  test("is the only window that is heard, and only its own messages", async () => {
    const { send, account } = await open(links, casino);
    await send({ type: "slotd:refresh" }, { source: {} });
    for (const data of [null, "slotd:refresh", { type: "slotd:spin" }]) {
      await send(data);
    }
    expect([account.asked, bets()]).toEqual([0, []]);
  });
});
