import { beforeEach, describe, expect, test, vi } from "vitest";
import { elapse, stubBrowser } from "../testing/browser";
import { Centrifuge } from "../testing/centrifuge";
import type { Connection } from "./connection";
import { Link } from "./link";

vi.mock("centrifuge", () => import("../testing/centrifuge"));

let browser: ReturnType<typeof stubBrowser>;
beforeEach(() => {
  browser = stubBrowser();
});

/** Loads the page. A second call in one test is a reload. */
async function load() {
  const link = new Link("ws://platform", "token");
  const connections: Connection[] = [];
  link.onConnection = (connection) => connections.push(connection);
  link.open();
  await elapse();
  return { link, connections, client: Centrifuge.latest };
}

async function loadAndEnter() {
  const page = await load();
  page.client.admit();
  return page;
}

describe("getting in", () => {
  test("a connect that is told to retry is made again a second later", async () => {
    const { link, client, connections } = await load();
    client.defer();
    await elapse(999);
    expect([link.state.value, client.connects.length]).toEqual(["retry", 1]);
    await elapse(1);
    client.admit();
    expect([link.state.value, link.uid, connections.length]).toEqual(["online", 7, 1]);
  });

  test.each(["defer", "failToReach"] as const)("it gives up after five more tries: %s", async (fail) => {
    const { link, client } = await load();
    for (let tries = 0; tries < 6; tries++) {
      client[fail]();
      await elapse(1000);
    }
    await elapse(60_000);
    expect([link.state.value, client.connects.length]).toEqual(["gave_up", 6]);
  });

  test("a player who tries again after that has all the tries again", async () => {
    const { link, client } = await load();
    for (let tries = 0; tries < 6; tries++) {
      client.defer();
      await elapse(1000);
    }
    link.takeOver();
    client.defer();
    expect(link.state.value).toBe("retry");
  });

  test("in line it never gives up, waits as long as it is told, and says how many are ahead", async () => {
    const { link, client } = await load();
    for (let ahead = 50; ahead > 0; ahead--) {
      client.defer(`in_line: ahead=${ahead} wait_ms=2500`);
      await elapse(2499);
      expect([link.state.value, link.ahead.value, client.state]).toEqual(["in_line", ahead, "disconnected"]);
      await elapse(1);
    }
    client.admit();
    expect(link.state.value).toBe("online");
  });

  test("a place in line forgives the tries before it", async () => {
    const { link, client } = await load();
    for (const answer of [...Array(5).fill("retry"), "in_line: ahead=1 wait_ms=1000", "retry"]) {
      client.defer(answer);
      await elapse(1000);
    }
    expect(link.state.value).toBe("retry");
  });

  test("a player who leaves while waiting is not connected afterwards", async () => {
    const { link, client } = await load();
    client.defer("in_line: ahead=3 wait_ms=1000");
    await link.leave({ leave: async () => ({ left: false }) });
    await elapse(60_000);
    expect([link.state.value, client.connects.length]).toEqual(["left", 1]);
  });

  test("a page that loads out of sight connects only once it is seen", async () => {
    browser.setHidden(true);
    const { link, client } = await load();
    await elapse(60_000);
    expect([client.connects, link.press.id]).toEqual([[], undefined]);
    browser.setHidden(false);
    await elapse();
    expect(client.connects).toEqual([expect.objectContaining({ pressAgeMs: 0 })]);
  });

  test.each([
    [4501, "", "no_balance"],
    [4502, "", "denied"],
    [4503, "", "kicked"],
    [4503, "sent_away", "sent_away"],
    [4599, "", "gave_up"],
  ])("close code %i %s ends in %s, whatever happens next", async (code, reason, state) => {
    const { link, client } = await load();
    client.close(code, reason);
    browser.setOnline(false);
    browser.setOnline(true);
    await link.leave({ leave: async () => ({ left: false }) });
    await elapse(60_000);
    expect([link.state.value, client.connects.length]).toEqual([state, 1]);
  });
});

describe("losing the network", () => {
  test("a player who was in the game waits for as long as it takes", async () => {
    const { link, client, connections } = await loadAndEnter();
    client.drop();
    for (let tries = 0; tries < 50; tries++) {
      client.failToReach();
      await elapse(3000);
    }
    expect(link.state.value).toBe("reconnecting");
    client.admit();
    expect(connections.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  });

  test("it does not dial while the browser is offline, and does once it is back", async () => {
    const { link, client } = await loadAndEnter();
    browser.setOnline(false);
    expect([link.state.value, client.state]).toEqual(["reconnecting", "disconnected"]);
    browser.setOnline(true);
    expect(client.state).toBe("connecting");
  });
});

describe("another device", () => {
  test.each([
    ["taken_over", "kicked"],
    ["sent_away", "sent_away"],
  ] as const)("a kick as %s ends the connection, and the page does not take it back", async (reason, state) => {
    const { link, client, connections } = await loadAndEnter();
    client.push({ code: -1002, data: { client: client.clientId, reason } });
    await elapse(60_000);
    expect([link.state.value, connections[0]?.signal.aborted, client.connects.length]).toEqual([state, true, 1]);
  });

  test("the kick of this page's own earlier connection is ignored, before and after the new one's welcome", async () => {
    const { link, client } = await loadAndEnter();
    const kick = { code: -1002, data: { client: client.clientId, reason: "taken_over" } };
    client.drop();
    await elapse();
    client.push(kick);
    client.admit();
    client.push(kick);
    expect(link.state.value).toBe("online");
  });

  test("a reconnect and a reload say that they are automatic, so they cannot take over", async () => {
    const { link, client } = await loadAndEnter();
    const automatic = expect.objectContaining({ pressId: link.press.id, auto: true });
    client.drop();
    const reloaded = await load();
    expect([client.connects[1], reloaded.client.connects[0]]).toEqual([automatic, automatic]);
  });

  test("Play here is a new press, whose age grows while it is retried", async () => {
    const { link, client } = await loadAndEnter();
    const first = link.press.id;
    client.close(4503);
    link.takeOver();
    client.defer();
    await elapse(1000);
    expect(link.press.id).not.toBe(first);
    expect(client.connects.at(-1)).toMatchObject({ pressId: link.press.id, pressAgeMs: 1000 });
    expect(client.connects.at(-1)).not.toHaveProperty("auto");
  });
});

describe("messages", () => {
  test("a push is never taken for a command's reply", async () => {
    const { link, client, connections } = await loadAndEnter();
    const [pools, pushes, replied] = [vi.fn(), vi.fn(), vi.fn()];
    [link.onJackpot, link.onPush] = [pools, pushes];
    void connections[0]?.spin({ reqId: "a", bet: 20, auto: false, realityChecked: false }).then(replied);
    const refusal = { reqId: "a", reason: "frozen", balance: 0 };
    client.push({ code: -1101, data: { jackpot: 500 } });
    client.push({ code: -1106, data: { frozen: true } });
    client.push({ code: -1999, data: refusal });
    client.push({ code: -1011, data: { ...refusal, reqId: "an earlier spin" } });
    await elapse();
    expect(pools.mock.calls).toEqual([[500]]);
    expect(pushes.mock.calls).toEqual([[{ code: -1106, data: { frozen: true } }]]);
    expect(replied).not.toHaveBeenCalled();
    client.push({ code: -1011, data: refusal });
    await elapse();
    expect(replied).toHaveBeenCalledWith(refusal);
  });
});
