import { explainEn } from "./explain.en";

export const rulesEn = {
  explain: explainEn,
  rules: "Rules",
  pays: "Pays",
  paysAt: (bet: string) => `At your bet of ${bet}.`,
  perWayRule: "A symbol's pay is for one way.",
  wildRule: (scatter: boolean) => `Wild stands in for every symbol${scatter ? " but the scatter" : ""}.`,
  wildCard: "Stands in for others",
  scatterCard: (awards: boolean): string => (awards ? "Scatter: awards free spins" : "Scatter"),
  scatterPayRule: "Their pay is added to any other win.",
  scatterRule: (firstScreenOnly: boolean) =>
    `Scatters count anywhere on the reels${firstScreenOnly ? " as they stop, but not when they fall in afterwards" : ""}.`,
  lines: (n: number) => (n === 1 ? "1 line" : `${n} lines`),
  linesRule: {
    left: "Matching symbols pay along a line, from the first reel on. Each line pays its best win, and lines add up.",
    both: "Matching symbols pay along a line, from the first reel on or from the last reel back. Each line pays its best win from each side, but only the left one if that runs over all the reels. Lines add up.",
    any: "Matching symbols pay along a line on neighbouring reels, starting on any reel. Each line pays its best win, and lines add up.",
  },
  ways: (n: number) => `${n} ways`,
  waysRule: {
    left: "A symbol pays when it is on neighbouring reels from the first, in any row. Only its longest run pays, once for every way to pick one of its cells on each of those reels. Different symbols' wins add up.",
    both: "A symbol pays when it is on neighbouring reels from the first or from the last, in any row. Its longest run from each side pays, once for every way to pick one of its cells on each of those reels. A run over all the reels counts for one side only. Wins add up.",
    any: "A symbol pays when it is on neighbouring reels, starting on any reel, in any row. Each run pays for its whole length, once for every way to pick one of its cells on each of those reels. Wins add up.",
  },
  waysExample: (sum: string, ways: number) => `${sum} = ${ways} ways, so ${ways} times the pay`,
  cascades: "Cascades",
  cascadeRule: "Winning symbols burst and new ones fall in, until there is no win.",
  ladderRule: (rungs: string) => `A spin's wins are multiplied in turn by ${rungs}. The last one repeats.`,
  freeSpins: "Free spins",
  /** The picture is left out where the game has only the one scatter. */
  awardRule: (count: string, picture: string | undefined, spins: string, drawn: boolean) =>
    `${count} ${count === "1" ? `${picture ?? "scatter"} awards` : `${picture ?? "scatters"} award`} ${spins} free ${spins === "1" ? "spin" : "spins"}${drawn ? ", at random" : ""}.`,
  freeMultiplierRule: (n: number) => `Wins in free spins are multiplied by ${n}.`,
  retriggerRule: (again: boolean, most: number) =>
    again
      ? `Scatters in free spins award more, up to ${most} spins in a round.`
      : "Scatters in free spins award no more.",
  jackpotRule: (count: number, onLine: boolean) =>
    `This symbol ${
      count === 1
        ? `on the first reel${onLine ? ", on a line" : ""},`
        : `${onLine ? `${count} times along a line` : `on ${count} neighbouring reels`}, from the first reel and`
    } with nothing standing in, wins the jackpot on top of its pay, once a round at most.`,
  contributionRule: (share: string, seed: string) =>
    `${share} of every bet goes into a pool that all players share. After a full win it starts again from ${seed}.`,
  fullBetRule: (bet: string) => `A bet of ${bet} or more wins all of it. A smaller bet wins its proportion.`,
  maxWin: "Largest win",
  maxWinRule: (times: string, amount: string) =>
    `A round ends when it has won ${times} times its bet, which is ${amount} at yours.`,
  jackpotOnTop: "A jackpot comes on top.",
  noMaxWinRule: "This game sets no largest win of its own. A round ends after 5,000 screens at most.",
  rtp: "Return to player",
  rtpFixed: "Every round is drawn from the same table, whatever came before.",
  rtpWater: (target: string) =>
    `Each round is drawn from one of up to three tables, chosen by how much this game has paid all its players so far, aiming at ${target} in the long run. It never depends on who you are.`,
  rtpRange: (lowest: string, highest: string) =>
    lowest === highest ? `The return is ${lowest}.` : `The tables return from ${lowest} to ${highest}.`,
  rtpUnstated: "This game's maker has not stated its return.",
  rebate: "Rebate",
  rebateRule: (share: string) =>
    `${share} of each of your bets, won or lost, goes to your account at the casino when you leave. It is no part of your balance here.`,
  limits: "Limits",
  maxBetRule: (bet: string) => `The largest bet is ${bet}.`,
  minSpinRule: (wait: string) => `Bets are at least ${wait} apart, in all games together.`,
  noAutoplayRule: "There is no autoplay.",
  noTurboRule: "There is no turbo, and the reels cannot be stopped early.",
  dailyLossRule: (limit: string) =>
    `A bet is refused if it could take your day's bets, less its wins, past ${limit}. A day starts at 00:00 UTC.`,
  realityCheckRule: (period: string) =>
    `Every ${period} you are shown your time and net result, and asked whether to go on.`,
  netRule: "Your net result is this session's wins less its bets.",
  breakRule: (wait: string) =>
    `Your session's time and result carry on across games and devices, until you have been away for ${wait}.`,
  unfinished: "Unfinished rounds",
  unfinishedRule: (wait: string) =>
    `A round is drawn whole when you spin. If you leave, it continues when you return. After ${wait} away, the rest is paid as it was drawn.`,
  keys: "Keyboard",
  keysRule: (autoplay: boolean, turbo: boolean) =>
    `Space spins${turbo ? " and stops the reels, T switches turbo" : ""}, ↑, ↓ and B change the bet, ${autoplay ? "A starts or stops autoplay, " : ""}M mutes, R opens the rules and H your history.`,
};
