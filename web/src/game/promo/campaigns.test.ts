import { expect, test, vi } from "vitest";
import type { Campaign } from "../../generated/player";
import { Api } from "../net/api";
import { Denied } from "../net/http";
import { elapse, stubBrowser } from "../testing/browser";
import { Campaigns } from "./campaigns";
import { drawObstacle, packObstacle } from "./obstacles";

const campaign: Campaign = {
  ...{ campaignId: 1, merchantId: 1, currency: "USD", name: "Wheel", status: "open" },
  ...{ startsAt: "2030-01-01T10:00:00Z", endsAt: "2030-01-01T12:01:00Z" },
  ...{ rules: [], quota: { daily: 3 }, freeDaily: 1, wheel: [], awards: [] },
  skus: [{ code: "five", name: "Five", draws: 5, price: 1, unusable: true }],
  account: { points: 9, lifetimePoints: 9, turnover: 0, checkedIn: false, draws: 0, freeDraws: 1, drawsLeft: 1 },
};

test("a campaign ends on time even if the page can no longer read it", async () => {
  stubBrowser();
  vi.setSystemTime("2030-01-01T12:00:00Z");
  const api = new Api("token");
  api.campaigns = vi.fn().mockResolvedValueOnce([campaign]).mockRejectedValue(new Denied("token expired"));
  const campaigns = new Campaigns({ api, paid() {}, uid: () => 1, online: () => true, isOpen: () => true });
  const obstacles = () => campaigns.list.answer.value?.map(drawObstacle);
  campaigns.list.refresh();
  await elapse(59_000);
  expect(obstacles()).toEqual([undefined]);
  await elapse(3000);
  expect(obstacles()).toEqual(["ended"]);
});

test("a pack that could not be used is not offered", () => {
  expect(packObstacle(campaign, "five")).toBe("unusable");
});
