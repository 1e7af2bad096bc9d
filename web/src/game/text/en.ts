import { cashierEn } from "./cashier.en";
import { demoEn } from "./demo";
import { fairEn } from "./fair";
import { freeRoundsEn } from "./freerounds.en";
import { modesEn, stageEn } from "./mechanics";
import { promoEn } from "./promo.en";
import { rulesEn } from "./rules.en";
import { seamlessEn } from "./seamless";
import { symbolsEn } from "./symbols";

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
  mode_off: [
    "That way to play is not available",
    "The casino no longer offers it here. Nothing was charged, and you can still spin as usual.",
  ],
  reality_check: [
    "Reality check",
    "This is your session so far. Your last spin was not placed. Do you want to keep playing?",
  ],
  seed_changed: [
    "Your seeds could not be set",
    "A provably fair round needs them, so your spin was not placed. Nothing was charged. Please try again in a moment.",
  ],
  fair_off: [
    "Rounds are no longer provably fair",
    "The casino has turned that off, so your spin was not placed. If you play on, you cannot check the new rounds yourself. You can still verify earlier ones.",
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
  modes: modesEn,
  stage: stageEn,
  demo: demoEn,
  fair: fairEn,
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
  banners: {
    big: "Big win",
    mega: "Mega win",
    epic: "Epic win",
    jackpot: "Jackpot",
    free: "Free spins",
    respins: "Hold and win",
    fullScreen: "Full screen",
    chosen: "Expanding symbol",
  },
  capped: "Largest win reached. The round ends here, and wins beyond it are not paid.",
  symbols: symbolsEn,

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

  ...rulesEn,
};

export type Text = typeof en;
