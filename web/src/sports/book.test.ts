import { expect, test, vi } from "vitest";
import { Denied } from "../game/net/http";
import { Link } from "../game/net/link";
import { elapse, stubBrowser } from "../game/testing/browser";
import { Centrifuge } from "../game/testing/centrifuge";
import type { SportsAccount, SportsRules } from "../generated/player";
import { SportsApi } from "./api";
import { Book } from "./book";

vi.mock("centrifuge", () => import("../game/testing/centrifuge"));

/** Lets a player in. Each read of their account waits for the test to answer it. */
async function open(seamless: boolean) {
  stubBrowser();
  const [api, link, rules] = [new SportsApi("token"), new Link("ws://platform", "token"), {} as SportsRules];
  const reads: { answer(available: number): void; fail(error: Error): void }[] = [];
  api.rules = async () => rules;
  api.events = async () => [];
  api.bets = async () => ({ items: [] });
  api.account = () =>
    new Promise<SportsAccount>((resolve, fail) => {
      reads.push({
        answer: (available) => resolve({ available, reserved: 0, atStake: 0, openBets: 0, frozen: false }),
        fail,
      });
    });
  const [book, client] = [new Book(rules, api, link), Centrifuge.latest];
  link.open();
  await elapse();
  client.admit([], seamless);
  await elapse();
  const push = async (code: number) => {
    client.push({ code, data: {} });
    await elapse();
  };
  return { api, book, reads, push };
}

test("a seamless wallet is asked once at a time, and once more for the pushes that came meanwhile", async () => {
  const { book, reads, push } = await open(true);
  await push(-1111);
  await push(-1111);
  expect(reads).toHaveLength(1);
  reads[0]?.answer(100);
  await elapse();
  reads[1]?.answer(600);
  await elapse();
  expect([reads.length, book.account.answer.value?.available]).toEqual([2, 600]);
});

test("a transfer wallet's read waits for no other", async () => {
  const { reads, push } = await open(false);
  await push(-1107);
  expect(reads).toHaveLength(2);
});

test("the page says that a seamless wallet is down until it answers again", async () => {
  const { book, reads } = await open(true);
  reads[0]?.fail(new Error("HTTP status 503"));
  await elapse();
  expect(book.walletIsDown).toBe(true);
  reads[1]?.answer(100);
  await elapse();
  expect([book.walletIsDown, book.account.answer.value?.available]).toEqual([false, 100]);
});

test("the casino is not blamed while the platform does not answer either", async () => {
  const { api, book, reads, push } = await open(true);
  api.bets = () => Promise.reject(new Error("HTTP status 503"));
  await push(-1107);
  reads[0]?.fail(new Error("HTTP status 503"));
  await elapse();
  expect([book.account.error.value, book.walletIsDown]).toEqual(["failed", false]);
});

test("a player whom the casino turns away in mid-visit is told that, and not to fetch a new link", async () => {
  const { book, reads } = await open(true);
  reads[0]?.fail(new Denied("the merchant refused the player"));
  await elapse();
  expect(book.link.state.value).toBe("refused");
});
