import { drawEn } from "./draw.en";

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const suffixes: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

const place = (n: number) => `${n.toLocaleString("en")}${suffixes[ordinals.select(n)] ?? "th"}`;
const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const rounds = (n: number) => count(n, "round");

/** The words of the promotions. They state facts, and never urge a bet. */
export const promoEn = {
  title: "Promotions",
  tabs: { tournaments: "Tournaments", boards: "Daily boards", luckyDraw: "Lucky draw" },
  draw: drawEn,
  outOfDate: "This could not be updated, and may be out of date.",
  youWon: (n: number) => (n === 1 ? "You won a prize" : `You won ${n} prizes`),
  paidAt: (time: string) => `Paid ${time}`,
  dismissPrizes: "Close the news of prizes",
  you: "You",
  top: "Top 10",
  place,
  places: (first: number, last: number) => (first === last ? place(first) : `${place(first)}–${place(last)}`),
  rounds,
  yourPlace: "Your place",
  leastBet: "Least bet",
  anyBet: "Any",
  games: (n: number): string => (n === 1 ? "Game" : "Games"),
  otherGame: "Rounds in the game that you have open do not count.",
  endsIn: (span: string) => `Ends in ${span}`,

  noTournaments: "There are no tournaments right now.",
  statuses: { scheduled: "Upcoming", running: "Live", closing: "Closing", settled: "Finished", cancelled: "Cancelled" },
  startsIn: (span: string) => `Starts in ${span}`,
  endedAt: (time: string) => `Ended ${time}`,
  closing: "The last rounds are being counted",
  cancelled: "No prizes are paid",
  bestRule: "Your score is your best win in one round, as a multiple of its bet. A larger bet scores no more.",
  sumRule: (n: number) =>
    `Your score adds up the wins of your first ${rounds(n)}, each as a multiple of its bet. Later rounds do not count.`,
  eventsRule: "Your score is how many events of one kind the casino reports for you.",
  event: "Event",
  /** The kinds of event that casinos commonly report. */
  eventKinds: {
    deposit: "Deposit",
    first_deposit: "First deposit",
    login: "Log-in",
    register: "Registration",
    signup: "Registration",
    invite: "Inviting a friend",
    referral: "Inviting a friend",
    share: "Sharing",
    purchase: "Purchase",
    level_up: "Reaching a new level",
  },
  entrants: "Players",
  score: "Score",
  counted: (n: number, of: number) => `${n}/${of} rounds`,
  prize: "Prize",
  prizes: "Prizes",
  each: "each",
  ifItEndedNow: "if it ended now",
  paid: "Paid",
  beingPaid: "Being paid",
  noScores: "Nobody has scored.",
  tieRule: "A tie goes to whoever got there first.",
  roundRule: "A round counts by when it started. A jackpot is left out.",
  graceRule: (grace: string) => `A round that is open at the close has ${grace} to finish.`,
  noGraceRule: "A round that is still open at the close scores nothing.",

  kinds: { easy: "Easy", medium: "Medium", expert: "Expert", overall: "Overall" },
  today: "Today",
  dayBefore: "Day before",
  dayAfter: "Day after",
  final: "Final results",
  noBoards: "There are no boards for this day.",
  noResults: "Nobody has completed this.",
  tiersDone: "Tiers completed",
  goal: (multiple: string) => `Win ${multiple} your bet in one round`,
  goalRule: "The fewest rounds to get there rank first.",
  overallGoal: "Complete all three tiers",
  overallRule: "Your best results in the three are added up. The fewest rounds rank first.",
  reward: "Reward",
  earned: "Earned",
  yourBest: "Your best",
  incomplete: "Incomplete: you have a place here only with all three tiers.",
  verifying: "A new result is being verified.",
  verifyingBest: "A better result is being verified. Until then this one stands.",
  removed: {
    withdrawn: (tier: string, number: number, cost: number) =>
      `The casino withdrew your ${tier} result of ${rounds(cost)} (attempt ${number}), so it counts on no board. Any reward that it earned is still yours. The casino can tell you why.`,
    rejected: (tier: string, number: number, cost: number) =>
      `Your ${tier} result of ${rounds(cost)} (attempt ${number}) could not be verified, so it has no place and no reward. Please contact the casino.`,
  },
  gain: (saved: number, before: number, now: number) =>
    `${rounds(saved)} better${before > now ? `, ${place(before)} to ${place(now)}` : ""}.`,
  gap: (n: number) => `${rounds(n)} more than 10th place. That is the current threshold, and it can change.`,
  noGap: "As many rounds as 10th place, who got there first. That is the current threshold, and it can change.",
  finalGap: (n: number) =>
    n ? `${rounds(n)} more than 10th place.` : "As many rounds as 10th place, who got there first.",
  locked: (before: string) => `Locked until you complete ${before}.`,
  attemptsLeft: (n: number) => (n ? `${count(n, "attempt")} left today` : "No attempts left today"),
  underWay: (number: number, cost: number) => `Attempt ${number} is under way: ${rounds(cost)} so far.`,
  start: "Start an attempt",
  starting: "Starting…",
  startRefusals: {
    closed: "These boards have closed.",
    conflict: "Your attempts have changed. Please look again.",
    forbidden: "You cannot start an attempt now.",
    other: "The attempt may not have started. Trying again uses no second one.",
  },
  giveUpTitle: "Give up your attempt?",
  giveUpBody: (tier: string, cost: number) =>
    `Your ${tier} attempt is at ${rounds(cost)}. Starting another ends it, and you do not get it back.`,
  keepAttempt: "Keep it",
  giveUp: "Give it up",
  replayOf: (tier: string, n: number) => `Replay: ${tier}, ${place(n)}`,
  note: "Note",
  boardRule:
    "Starting an attempt is free, and its rounds are ordinary bets. Only rounds that start after it count. A tier's reward is paid once a day. A day ends at 00:00 UTC.",
  outcomes: {
    verifying: "Verifying…",
    verified: "Completed",
    ended: "Ended",
    rejected: "Not verified",
    withdrawn: "Withdrawn",
  },
  notCounted: { game: "Not in this game", bet: "Not at this bet" },
};
