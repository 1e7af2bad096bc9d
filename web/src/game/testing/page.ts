import { beforeEach } from "vitest";
import type { Market, Rules } from "../../generated/player";
import { Api } from "../net/api";
import { Link } from "../net/link";
import { Phase } from "../net/protocol";
import { SpinLoop } from "../play/spinloop";
import { wordsFor } from "../text";
import { elapse, stubBrowser } from "./browser";
import { Centrifuge } from "./centrifuge";
import { Platform } from "./platform";

/** Long enough to show a short round, but less than a reply's timeout. */
export const roundMs = 3000;
/** Long enough for the page to miss a reply, and to ask again. */
export const timeoutMs = 7000;

export const cascade = [{ stepWin: 30 }, { phase: Phase.mainCascade, stepWin: 50 }];
export const freeSpin = [{ stepWin: 30 }, { phase: Phase.freeSpin, stepWin: 50 }];
export const busy = { code: 429, message: "busy" };

export let platform: Platform;
beforeEach(() => {
  stubBrowser();
  platform = new Platform();
});

const rulesWith = (market: Partial<Market>): Rules => ({
  paytable: {
    ...{ gameId: "ox", version: 1, grid: { rows: 1, cols: 1 }, symbols: ["A"], pays: {} },
    betModes: Object.fromEntries(platform.modes.map(({ name, cost, buys }) => [name, { cost, buys }])),
  },
  betModes: platform.modes,
  paylines: [],
  scatterReels: { main: [], free: [] },
  name: "Ox",
  currency: "USD",
  decimals: 2,
  betLevels: [20, 100],
  jackpotSeed: 0,
  rtp: { mode: "fixed" },
  roundTimeoutSeconds: 60,
  market: {
    ...{
      fixedRtp: false,
      provablyFair: platform.seeds.on,
      noAutoplay: false,
      noTurbo: false,
      noFeatureBuy: false,
      noAnte: false,
      sessionClock: false,
      netPosition: false,
    },
    ...{ minSpinMs: 0, maxBet: 0, dailyLossLimit: 0, realityCheckMinutes: 0, breakMinutes: 0 },
    ...market,
  },
  wsUrl: "ws://platform",
  nickname: "Ann",
  lang: "en",
});

/** Loads the page and lets the player in. */
export async function load(market: Partial<Market> = {}) {
  const [rules, api, link] = [rulesWith(market), new Api("token"), new Link("ws://platform", "token")];
  api.rules = async () => rulesWith(market);
  api.seeds = (client) => platform.seeds.show(client);
  api.chooseSeed = (commitment, clientSeed, client) => platform.seeds.choose(commitment, clientSeed, client);
  api.leave = async (client) => {
    platform.departures.push({
      client,
      balance: platform.balance,
      connected: Centrifuge.latest.state !== "disconnected",
    });
    return { left: true };
  };
  api.replay = async (roundId) => {
    const steps = [...platform.paid, ...platform.unpaid.slice(0, 1)];
    return { ...rules, roundId, gameId: "ox", at: "", status: "open", bet: 20, cost: 20, win: 0, steps };
  };
  const [loop, client] = [new SpinLoop(rules, api, link, wordsFor("en")), Centrifuge.latest];
  platform.serve(client);
  link.open();
  await elapse();
  client.admit(undefined, platform.seamless);
  await elapse();
  return { loop, link, client, api };
}

/** Ends the page that is running, lets time pass, and loads another in the same tab. */
export async function reload(afterMs = 0) {
  Centrifuge.latest.drop();
  await elapse(afterMs);
  return load();
}

export async function press(loop: SpinLoop, thenMs = roundMs) {
  loop.press();
  await elapse(thenMs);
}

export const bets = () => platform.placed.map(({ bet }) => bet);
export const reqIds = () => new Set(platform.sent.map(({ reqId }) => reqId));
