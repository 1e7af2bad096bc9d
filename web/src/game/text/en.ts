import { cashierEn } from "./cashier.en";
import { demoEn } from "./demo";
import { freeRoundsEn } from "./freerounds.en";
import { promoEn } from "./promo.en";
import { seamlessEn } from "./seamless";

/** A screen's title, and what it says. */
type Screen = [title: string, body: string];

const screens = {
  connecting: ["Connecting", "Fetching your balance…"],
  reconnecting: ["Connection lost", "Reconnecting. Your balance and your round are safe."],
  retry: ["One moment", "Still fetching your balance…"],
  in_line: ["You are in line", "Many players are coming in at once. Keep this page open, and your game will start."],
  gave_up: ["Cannot enter right now", "Your money is safe. Please try again in a little while."],
  no_balance: ["No balance", "Top up your account at the casino, and come back."],
  denied: ["This link does not work", "Go back to the casino, and open the game again."],
  refused: [
    "The casino has not let you in",
    "It does not allow your account to play right now. Please contact the casino.",
  ],
  wallet_down: [
    "Waiting for the casino",
    "It is not answering just now. Your money is safe, and this page keeps trying.",
  ],
  kicked: ["Playing somewhere else", "You have since opened a game in another window or on another device."],
  sent_away: [
    "Your session was ended",
    "The casino has ended this session. Your balance returns to your account there, and an unfinished round is kept.",
  ],
  leaving: ["Leaving", "Sending your balance back to the casino…"],
  left_unpaid: [
    "Your last win may not be in your balance",
    "The connection failed as you left. The win is safe: it is paid when you open this game again, or later without you.",
  ],
  left: ["Thanks for playing", "Your balance returns to the casino in a few seconds. You can close this page."],
  settled: [
    "Round already played",
    "That round is over, and your balance includes it. You can see it in your history.",
  ],
  not_placed: ["Spin not placed", "Your last spin here was interrupted before the bet was placed. It cost nothing."],
  conflict: ["Spin not placed", "That spin was already sent with another bet. Nothing more was charged."],
  round_open: ["You have a round to finish", "It continues now. Nothing more was charged."],
  insufficient_balance: ["Not enough balance", "Lower your bet, or top up at the casino."],
  invalid_bet: ["That bet is not available", "The bet levels have changed. Please choose again."],
  maintenance: ["Under maintenance", "New rounds are paused. Your balance is safe."],
  frozen: ["Your account is on hold", "You cannot start a round. Please contact the casino."],
  limit_reached: ["Limit reached", "You cannot place this bet now. Nothing was charged."],
  merchant_limit: [
    "Casino limit reached",
    "This bet would go over a limit on your casino account, so it was not placed. The casino can tell you more.",
  ],
  blocked: [
    "The casino declined this bet",
    "It does not allow your account to bet right now. Nothing was charged. Please contact the casino.",
  ],
  wallet_unavailable: [
    "The casino did not answer",
    "Your spin was not placed. If the casino took the bet, it is given back. Please try again in a moment.",
  ],
  daily_loss: [
    "Daily loss limit",
    "This bet could take today's losses past the limit, so it was not placed. A smaller bet may still fit, and wins add to what is left. A new day starts at 00:00 UTC.",
  ],
  autoplay_off: ["Autoplay is not available", "It has been stopped. You can still spin yourself."],
  reality_check: [
    "Reality check",
    "This is your session so far. Your last spin was not placed. Do you want to keep playing?",
  ],
  replay_expired: ["This replay link has expired", "A link lasts 24 hours. Ask whoever sent it for a new one."],
  replay_invalid: ["This replay link does not work", "Check that you have the whole link, or ask for a new one."],
  replay_failed: ["The replay could not be loaded", "Please try again in a little while."],
  error: ["Something went wrong", "That step was not carried out. Your money is safe."],
} satisfies Record<string, Screen>;

export const en = {
  locale: "en",
  sentenceGap: " ",
  screens,
  promo: promoEn,
  cashier: cashierEn,
  freeRounds: freeRoundsEn,
  demo: demoEn,
  seamless: seamlessEn,
  ahead: (n: number) => (n > 1 ? `About ${n} players ahead of you` : "You are nearly there"),
  attempt: (n: number) => `Try ${n} of 5`,
  ok: "OK",
  close: "Close",
  tryAgain: "Try again",
  playHere: "Play here",
  continuePlaying: "Continue",
  leave: "Leave",
  stay: "Stay",
  leaveOpenRound: (wait: string): Screen => [
    "Your round is not finished",
    `It has more to come, which is not in your balance yet. If you leave, it continues when you open this game again. After ${wait}, the rest is paid without you.`,
  ],
  leaveFinishedRound: [
    "Your round is finished",
    "All that it won goes back to the casino with your balance.",
  ] as Screen,
  openElsewhere: (games: string): Screen => [
    "You have a round to finish",
    `It waits for you in ${games}. What it still wins is not in your balance yet. If you do not go back, it is paid later without you.`,
  ],
  loading: "Loading…",
  loadFailed: "This could not be loaded.",
  linkExpired: "This link has expired. Open the game again from the casino to see the latest.",
  more: "Show more",
  debt: {
    title: (amount: string) => `You owe ${amount}`,
    repaying: (amount: string) => `Repaying a debt of ${amount}`,
    cause: "A sports result was corrected after you were paid, and your balance did not cover taking the return back.",
    review: "The casino will review this debt. It is not taken from your deposits, or from what other bets return.",
    recover:
      "It is taken from your balance each time you come in, and from later deposits and sports returns, until it is paid.",
  },

  balance: "Balance",
  bet: "Bet",
  win: "Win",
  timePlayed: "Time played",
  net: "Net result",
  spin: "Spin",
  freeSpin: "Free spin",
  lowerBet: "Lower the bet",
  raiseBet: "Raise the bet",
  autoplay: "Autoplay",
  autoplayHint: (bet: string) => `How many rounds at ${bet}? You can stop at any time.`,
  autoplayLimits: { loss: "Stop before losing more than", win: "Stop at a win of at least" },
  autoplayStopped: { loss: "Stopped at your loss limit", win: "Stopped at your win limit" },
  noLimit: "No limit",
  chooseBet: "Choose your bet",
  turbo: "Turbo",
  stopReels: "Stop the reels",
  lossLimit: "Your limit",
  leftToday: "Left today",
  stopAutoplay: "Stop autoplay",
  sound: "Sound",
  jackpot: "Jackpot",
  yourShare: (share: string) => `${share} at this bet`,
  goodLuck: "Good luck!",
  pressToSpin: "Press spin to play",
  pressForFreeSpin: "Press to play your free spins",
  tooFast: "Too soon. No bet was placed.",
  won: (amount: string) => `Won ${amount}`,
  noWin: "No win this time",
  freeCounter: (no: number, total: number) => (no ? `Free spin ${no} of ${total}` : `${total} free spins`),
  multiplier: "Multiplier",
  banners: { big: "Big win", mega: "Mega win", epic: "Epic win", jackpot: "Jackpot", free: "Free spins" },
  waysWin: (reels: number, ways: number) => `${reels} reels · ${ways === 1 ? "1 way" : `${ways} ways`}`,
  scatterWin: (count: number) => (count === 1 ? "1 scatter" : `${count} scatters`),
  /** By theme. The plain theme's names hold in every game. */
  symbols: {
    plain: { wild: "Wild", scatter: "Scatter" },
    fortune_ox: { ox: "Ox", gold: "Gold", coin: "Coin" },
    lantern_reef: {
      whale: "Whale",
      turtle: "Turtle",
      jelly: "Jellyfish",
      seahorse: "Seahorse",
      star: "Starfish",
      coral: "Coral",
      shell: "Shell",
      kelp: "Kelp",
    },
  },

  history: "History",
  rounds: "Rounds",
  statement: "Statement",
  nothingYet: "Nothing here yet.",
  round: (id: number) => `Round ${id}`,
  statuses: { open: "In progress", settled: "Finished", timed_out: "Finished while you were away" },
  subjects: {
    deposit: "From the casino",
    delayed_top_up: "From the casino",
    cashout: "Back to the casino",
    bet: "Bet",
    win: "Win",
    jackpot: "Jackpot",
    free_round_win: "Win in a free round",
    gift: "Gift",
    compensation: "Compensation",
    tournament_prize: "Tournament prize",
    board_reward: "Daily board reward",
    draw_award: "Lucky draw award",
    adjustment_in: "Adjustment",
    adjustment_out: "Adjustment",
    sports_stake: "Sports bet",
    sports_release: "Stake of a rejected sports bet",
    sports_return: "Sports return",
    sports_reversal: "Sports return taken back",
    sports_recovery: "Sports debt repaid",
  } as Record<string, string>,
  replay: "Replay",
  replayAgain: "Watch again",
  replayNote: "A recording. No money moves.",
  replayOpen: "This round is not finished. The replay ends where it stands now.",

  rules: "Rules",
  pays: "Pays",
  paysAt: (bet: string) => `At your bet of ${bet}.`,
  perWayRule: "A symbol's pay is for one way.",
  wildRule: "Wild stands in for every symbol but the scatter.",
  wildCard: "Stands in for others",
  scatterCard: (awards: boolean): string => (awards ? "Scatter: awards free spins" : "Scatter"),
  scatterPayRule: "Their pay is added to any other win.",
  scatterRule: (firstScreenOnly: boolean) =>
    `Scatters count anywhere on the reels${firstScreenOnly ? " as they stop, but not when they fall in afterwards" : ""}.`,
  lines: (n: number) => (n === 1 ? "1 line" : `${n} lines`),
  linesRule:
    "Matching symbols pay along a line, from the first reel on. Each line pays its best win, and lines add up.",
  ways: (n: number) => `${n} ways`,
  waysRule:
    "A symbol pays when it is on neighbouring reels from the first, in any row. Only its longest run pays, once for every way to pick one of its cells on each of those reels. Different symbols' wins add up.",
  waysExample: (sum: string, ways: number) => `${sum} = ${ways} ways, so ${ways} times the pay`,
  cascades: "Cascades",
  cascadeRule: "Winning symbols burst and new ones fall in, until there is no win.",
  ladderRule: (rungs: string) => `A spin's wins are multiplied in turn by ${rungs}. The last one repeats.`,
  freeSpins: "Free spins",
  awardRule: (scatters: number, orMore: boolean, spins: number) =>
    `${scatters}${orMore ? " or more" : ""} scatters award ${spins} free spins.`,
  freeMultiplierRule: (n: number) => `Wins in free spins are multiplied by ${n}.`,
  retriggerRule: (again: boolean, most: number) =>
    again
      ? `Scatters in free spins award more, up to ${most} spins in a round.`
      : "Scatters in free spins award no more.",
  jackpotRule: (count: number, onLine: boolean) =>
    `This symbol ${onLine ? `${count} times along a line` : `on ${count} neighbouring reels`}, from the first reel and with nothing standing in, wins the jackpot on top of its pay, once a round at most.`,
  contributionRule: (share: string, seed: string) =>
    `${share} of every bet goes into a pool that all players share. After a full win it starts again from ${seed}.`,
  fullBetRule: (bet: string) => `A bet of ${bet} or more wins all of it. A smaller bet wins its proportion.`,
  capped: "Largest win reached. The round ends here, and wins beyond it are not paid.",
  maxWin: "Largest win",
  maxWinRule: (times: string, amount: string) =>
    `A round ends when it has won ${times} times its bet, which is ${amount} at yours. A jackpot comes on top.`,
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

export type Text = typeof en;
