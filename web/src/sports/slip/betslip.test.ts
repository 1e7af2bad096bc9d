import { beforeEach, describe, expect, test, vi } from "vitest";
import { Denied } from "../../game/net/http";
import { Link } from "../../game/net/link";
import { elapse, stubBrowser } from "../../game/testing/browser";
import { Centrifuge } from "../../game/testing/centrifuge";
import type { Price } from "../../generated/player";
import { doubleTapMs } from "../../shared/doubletap";
import { aBet, Bookmaker, price } from "../testing/bookmaker";
import { BetSlip } from "./betslip";

vi.mock("centrifuge", () => import("../../game/testing/centrifuge"));

let book: Bookmaker;
let last: Link | undefined;
beforeEach(() => {
  stubBrowser();
  [book, last] = [new Bookmaker(), undefined];
});

/** Loads the page and gets in. A second call in one test is a reload. */
async function load() {
  last?.stop("left");
  const link = new Link("ws://platform", "token");
  const client = Centrifuge.latest;
  client.connects.push(...(last ? [{}] : [])); // So that its connection has another id.
  last = link;
  const slip = new BetSlip(book, link, {
    rules: () => ({ decimals: 2, quickStakes: [], maxLegs: 3, maxStake: 50_000, maxReturn: 100_000 }),
    available: () => 10_000,
    answered() {},
  });
  link.onConnection = (connection) => slip.connected(connection);
  link.open();
  await elapse();
  client.admit();
  await elapse(doubleTapMs);
  return {
    slip,
    link,
    client,
    /** A press with a pause after it, as a player makes who reads the screen. */
    async press() {
      slip.press();
      await elapse(doubleTapMs);
    },
    async quote(...prices: Price[]) {
      await slip.reprice(async () => prices);
      await elapse(doubleTapMs);
    },
  };
}

async function loadAndFill() {
  const page = await load();
  page.slip.toggle(price(11, 30_000));
  page.slip.typeStake("20");
  return page;
}

const reqIds = () => new Set(book.sent.map((slip) => slip.reqId)).size;

describe("a press", () => {
  test("sends the slip on the present connection, and leaves a receipt in its place", async () => {
    const { slip, press } = await loadAndFill();
    await press();
    expect(book.sent).toMatchObject([
      { stake: 2000, legs: [{ outcomeId: 11, odds: 30_000 }], oddsChange: "higher", client: "client-1" },
    ]);
    expect([slip.receipt.value?.betId, slip.step]).toEqual([1, "pick"]);
  });

  test("that is doubled places one bet", async () => {
    const { slip } = await loadAndFill();
    slip.press();
    slip.press();
    await elapse(doubleTapMs);
    expect(book.sent).toHaveLength(1);
  });

  test("that is kept up goes through neither a refusal nor Accept", async () => {
    const { slip } = await loadAndFill();
    book.refusals.push({ reason: "odds_changed", legs: [{ outcomeId: 11, odds: 25_000 }] });
    for (let taps = 0; taps < 20; taps++) {
      slip.press();
      await elapse(250);
    }
    expect([book.sent.length, slip.step]).toEqual([1, "accept"]);
  });

  test.each([
    ["", { reason: "empty" }],
    ["100.01", { reason: "insufficient_balance", maxStake: 10_000 }],
    ["99999999999999999999", { reason: "insufficient_balance", maxStake: 10_000 }],
  ])("with a stake of %j sends nothing, and says why", async (typed, problem) => {
    const { slip, press } = await loadAndFill();
    slip.typeStake(typed);
    await press();
    expect([book.sent, slip.refusal.value]).toEqual([[], problem]);
  });

  test("after a refusal has a new reqId, and the slip is as it was", async () => {
    const { slip, press } = await loadAndFill();
    book.refusals.push({ reason: "liability_limit", maxStake: 1500 });
    await press();
    expect([slip.refusal.value?.maxStake, slip.stake]).toEqual([1500, 2000]);
    await press();
    expect([reqIds(), book.bets.length]).toEqual([2, 1]);
  });

  test("carries a reality check only after the player has chosen to go on, and only until a bet is placed", async () => {
    const { slip, press } = await loadAndFill();
    for (const goOn of [false, true]) {
      book.refusals.push({ reason: "reality_check" });
      await press();
      slip.endRealityCheck(goOn);
      await elapse(doubleTapMs);
    }
    await press();
    slip.refill(aBet());
    await elapse(doubleTapMs);
    await press();
    expect(book.sent.map((sent) => sent.realityChecked)).toEqual([false, false, true, false]);
  });
});

describe("without an answer", () => {
  test.each(["lose_slip", "lose_answer"] as const)(
    "the very same slip is sent again, and is locked meanwhile: %s",
    async (fault) => {
      const { slip, press, quote } = await loadAndFill();
      book.fault = fault;
      await press();
      slip.typeStake("50");
      slip.toggle(price(21, 20_000));
      await quote(price(11, 40_000));
      await press();
      expect([slip.sender.state.value, slip.stake, slip.draft.legs.value]).toEqual([
        "checking",
        2000,
        [price(11, 30_000)],
      ]);
      book.fault = undefined;
      await elapse(2000);
      expect(book.sent).toEqual([book.sent[0], book.sent[0]]);
      expect([book.bets.length, slip.receipt.value?.betId]).toEqual([1, 1]);
    },
  );

  test("a reload sends it again, on the new connection", async () => {
    book.fault = "lose_answer";
    await (await loadAndFill()).press();
    book.fault = undefined;
    const { slip } = await load();
    expect(book.sent).toEqual([book.sent[0], { ...book.sent[0], client: "client-2" }]);
    expect([book.bets.length, slip.receipt.value?.betId]).toEqual([1, 1]);
    expect((await load()).slip.step).toBe("pick");
  });

  test.each([
    ["lose_answer", 1, undefined],
    ["lose_slip", undefined, "not_placed"],
  ] as const)("after 30 seconds it is only looked up: %s", async (fault, betId, reason) => {
    const { press, link } = await loadAndFill();
    book.fault = fault;
    await press();
    link.stop("reconnecting");
    await elapse(30_000);
    book.fault = undefined;
    const { slip } = await load();
    expect([book.sent.length, slip.receipt.value?.betId, slip.refusal.value?.reason]).toEqual([1, betId, reason]);
  });

  test("it is not sent again once the player has played elsewhere", async () => {
    const { slip, press, link, client } = await loadAndFill();
    book.fault = "lose_slip";
    await press();
    client.close(4503);
    book.fault = undefined;
    link.takeOver();
    await elapse();
    client.admit();
    await elapse(5000);
    expect([book.sent.length, slip.refusal.value?.reason, slip.stake]).toEqual([1, "not_placed", 2000]);
  });

  test("it is not given up while the platform may still be working on it", async () => {
    const { slip, press } = await loadAndFill();
    book.fault = "lose_slip";
    await press();
    await elapse(40_000);
    expect(slip.locked).toBe(true);
    book.sent.slice(-1).map((late) => book.receive(late));
    await elapse(2000);
    expect(slip.receipt.value?.betId).toBe(1);
  });

  test("one that was given up and arrives after all is the same bet as its repeat", async () => {
    const { slip, press } = await loadAndFill();
    book.fault = "lose_slip";
    await press();
    await elapse(60_000);
    expect(slip.refusal.value?.reason).toBe("not_placed");
    book.sent.slice(-1).map((late) => book.receive(late));
    book.fault = undefined;
    await press();
    expect([book.bets.length, slip.receipt.value?.betId]).toEqual([1, 1]);
  });

  test("not_connected connects again, and sends the same reqId", async () => {
    const { slip, press, client } = await loadAndFill();
    book.refusals.push({ reason: "not_connected" });
    await press();
    await elapse(2000);
    client.admit();
    await elapse();
    expect([book.sent.map((sent) => sent.client), reqIds(), slip.receipt.value?.betId]).toEqual([
      ["client-1", "client-2"],
      1,
      1,
    ]);
  });

  test("a token that has ended stops the page", async () => {
    const { press, link } = await loadAndFill();
    book.fault = new Denied("token expired");
    await press();
    await elapse(10_000);
    expect([link.state.value, book.sent.length]).toEqual(["denied", 1]);
  });
});

describe("odds that change", () => {
  test.each([
    ["none", 35_000, "accept"],
    ["none", 25_000, "accept"],
    ["higher", 35_000, "place"],
    ["higher", 25_000, "accept"],
    ["any", 25_000, "place"],
  ] as const)("under %s, a move to %i leaves the slip at %s", async (choice, odds, step) => {
    const { slip, quote } = await loadAndFill();
    slip.choose(choice);
    await quote(price(11, odds));
    expect([slip.step, slip.possibleReturn?.amount]).toEqual([step, odds / 5]);
  });

  test("a double tap on Accept places nothing, and the next press is at the new odds", async () => {
    const { slip, quote, press } = await loadAndFill();
    await quote(price(11, 25_000));
    slip.press();
    await elapse(200);
    await press();
    expect([slip.step, book.sent]).toEqual(["place", []]);
    await press();
    expect(book.sent[0]?.legs).toEqual([{ outcomeId: 11, odds: 25_000 }]);
  });

  test("a tap that was meant for Place does not accept odds that have only just come", async () => {
    const { slip } = await loadAndFill();
    await slip.reprice(async () => [price(11, 25_000)]);
    slip.press();
    expect(slip.step).toBe("accept");
  });

  test("a fall from higher odds that were on show is asked about, and a return to the agreed ones is not", async () => {
    const { slip, quote } = await loadAndFill();
    await quote(price(11, 40_000));
    await quote(price(11, 35_000));
    expect(slip.step).toBe("accept");
    await quote(price(11, 40_000));
    expect(slip.step).toBe("place");
  });

  test("prices that were asked for before a refusal do not undo it", async () => {
    const { slip, press } = await loadAndFill();
    const reading = slip.reprice(() => new Promise((resolve) => setTimeout(resolve, 100, [price(11, 30_000)])));
    book.refusals.push({ reason: "odds_changed", legs: [{ outcomeId: 11, odds: 25_000 }] });
    await press();
    await reading;
    expect(slip.draft.legs.value[0]?.offered).toBe(25_000);
  });

  test.each([[[price(11, 30_000, false)]], [[]]])(
    "a leg that is suspended or gone holds the slip until it is back",
    async (prices) => {
      const { slip, quote, press } = await loadAndFill();
      await quote(...prices);
      await press();
      expect([slip.step, book.sent]).toEqual(["closed", []]);
      await quote(price(11, 30_000));
      expect(slip.step).toBe("place");
    },
  );
});

describe("picking", () => {
  test("a second outcome of an event replaces the first, and a full slip takes no more", async () => {
    const { slip } = await load();
    for (const outcome of [11, 21, 31, 12]) {
      slip.toggle(price(outcome, 20_000));
    }
    expect(slip.draft.note.value).toMatchObject({ kind: "replaced", names: { outcome: "Side 11" } });
    slip.toggle(price(41, 20_000));
    expect(slip.draft.note.value).toEqual({ kind: "full" });
    expect(slip.draft.legs.value.map((leg) => leg.outcomeId)).toEqual([12, 21, 31]);
  });

  test("outlives a reload", async () => {
    (await loadAndFill()).slip.choose("none");
    const { slip } = await load();
    expect([slip.draft.legs.value, slip.stake, slip.draft.oddsChange.value]).toEqual([
      [price(11, 30_000)],
      2000,
      "none",
    ]);
  });
});
