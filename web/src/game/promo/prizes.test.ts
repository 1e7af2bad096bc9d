import { beforeEach, expect, test, vi } from "vitest";
import type { PaidPrize } from "../../generated/player";
import { Api } from "../net/api";
import { elapse, stubBrowser } from "../testing/browser";
import { Prizes } from "./prizes";

/** Longer than it takes to read the news, and to ask the platform again. */
const aWhileMs = 10_000;

let unseen: number[];
let lostReports: number;
beforeEach(() => {
  stubBrowser();
  [unseen, lostReports] = [[], 0];
});

const prize = (prizeId: number): PaidPrize => ({ prizeId, at: "", subject: "", amount: 1, promotion: {} });

async function openDevice() {
  const [api, paid] = [new Api("token"), vi.fn()];
  api.prizes = async () => unseen.slice(0, 20).map(prize);
  api.prizesSeen = async (ids) => {
    if (lostReports-- > 0) {
      throw new TypeError("lost");
    }
    unseen = unseen.filter((id) => !ids.includes(id));
    return {};
  };
  const prizes = new Prizes({ api, paid, uid: () => 1, online: () => true, isOpen: () => false });
  prizes.refresh();
  await elapse();
  return { prizes, paid, news: () => prizes.news.value.map(({ prizeId }) => prizeId) };
}

test("a prize that has been read stays until the next round, and no device tells of it again", async () => {
  unseen = [1];
  const { prizes, news } = await openDevice();
  const startRound = prizes.watch(() => true);
  await elapse(aWhileMs);
  expect(news()).toEqual([1]);
  startRound();
  expect(news()).toEqual([]);
  expect((await openDevice()).news()).toEqual([]);
});

test("a prize is not told by a glimpse between rounds, nor behind a dialog", async () => {
  unseen = [1];
  const { prizes, news } = await openDevice();
  const startRound = prizes.watch(() => true);
  await elapse(1000);
  startRound();
  await elapse(aWhileMs);
  prizes.watch(() => false);
  await elapse(aWhileMs);
  expect([news(), unseen]).toEqual([[1], [1]]);
});

test("a prize that comes while another is being read gets its own time", async () => {
  unseen = [1];
  const { prizes, news } = await openDevice();
  const startRound = prizes.watch(() => true);
  await elapse(2100);
  unseen = [2, 1];
  prizes.handlePush();
  await elapse(1000);
  startRound();
  expect(news()).toContain(2);
});

test("a push has the balance read at once, with the news still unread", async () => {
  const { prizes, paid } = await openDevice();
  prizes.handlePush();
  expect(paid).toHaveBeenCalledOnce();
});

test("a report that is lost is sent again, and the player is not told twice meanwhile", async () => {
  [unseen, lostReports] = [[1], 2];
  const { prizes, news } = await openDevice();
  prizes.dismiss();
  await elapse(aWhileMs);
  expect([news(), unseen]).toEqual([[], [1]]);
  await elapse(aWhileMs);
  expect(unseen).toEqual([]);
});

test("those that did not fit in one list come next", async () => {
  unseen = Array.from({ length: 21 }, (_, i) => i + 1);
  const { prizes, news } = await openDevice();
  prizes.dismiss();
  await elapse(aWhileMs);
  expect(news()).toEqual([21]);
});
