import { expect, test } from "vitest";
import { MyBets } from "./mybets";
import { aBet } from "./testing/bookmaker";

const won = aBet({ version: 3, settlement: "applied", result: "won", returned: 6000 });

test("a win is news once, and an answer that comes late does not undo it", () => {
  const mine = new MyBets({ bets: async () => ({ items: [] }), findBet: async () => undefined });
  mine.see([aBet()]);
  expect(mine.news.value).toEqual([]);
  mine.see([won]);
  expect(mine.news.value).toEqual([won]);
  mine.dismiss(won);
  mine.see([aBet()]);
  mine.see([won]);
  expect([mine.news.value, mine.latest(aBet())]).toEqual([[], won]);
});

test("the win of a bet that is older than the first page is news too", async () => {
  let old = aBet();
  const newer = { ...won, betId: 99, reqId: "newer" };
  const mine = new MyBets({
    bets: async (open) => (open ? { items: old.result ? [] : [old] } : { items: [newer], next: 99 }),
    findBet: async (reqId) => (reqId === old.reqId ? old : undefined),
  });
  expect((await mine.read()).open.items).toEqual([old]);
  old = won;
  await mine.read();
  expect(mine.news.value).toEqual([won]);
});
