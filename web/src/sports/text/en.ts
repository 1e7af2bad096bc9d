import type { Text } from "../../game/text/en";
import type { BetReason, BetResult, OddsChange } from "../../generated/player";
import type { BetState, LegState } from "../betstate";
import type { Problem } from "../slip/betslip";

const screens: Partial<Text["screens"]> = {
  reconnecting: ["Connection lost", "Reconnecting. Your balance and your bets are safe."],
  in_line: ["You are in line", "Many players are coming in at once. Keep this page open, and you will be let in."],
  denied: ["This link does not work", "Go back to the casino, and open Sports again. Your bets stand."],
  sent_away: [
    "Your session was ended",
    "The casino has ended this session. Your balance returns to your account there, and your bets stand.",
  ],
  left: [
    "Thanks for playing",
    "Your balance returns to the casino in a few seconds. Your bets stand, and are paid even while you are away.",
  ],
  reality_check: [
    "Reality check",
    "This is your session so far. Your bet was not placed, and is still on your slip. Do you want to keep playing?",
  ],
};

const problems: Record<Problem["reason"], string> = {
  empty: "Enter a stake.",
  zero: "The stake must be more than zero.",
  unreadable: "Type the stake in digits only.",
  ambiguous: "That comma could mean two things. Leave it out, or use a point for decimals.",
  decimals: "That is more decimals than this currency has.",
  insufficient_balance: "That is more than you have available.",
  stake_too_high: "That is above the largest stake.",
  loss_limit: "This stake could take today's losses past your limit. A new day starts at 00:00 UTC.",
  liability_limit: "We cannot take that much on this bet.",
  closed: "Not placed: betting on a selection was suspended.",
  odds_changed: "Not placed: the odds changed.",
  same_event: "Not placed: two selections are from the same event. Remove one.",
  frozen: "Not placed: your account is on hold.",
  unavailable: "Not placed: sports betting is not available right now.",
  not_connected: "Not placed: this page was not connected.",
  reality_check: "Not placed: a reality check is due.",
  merchant_limit: "Not placed: it would go over a limit on your casino account.",
  blocked: "Not placed: the casino does not allow your account to bet right now. Please contact the casino.",
  wallet_unavailable:
    "Not placed: the casino did not answer. If it took your stake, that is given back. Please try again in a moment.",
  by_provider: "Not placed: the bookmaker declined it.",
  by_staff: "Not placed: our staff declined it.",
  timed_out: "Not placed: it could not be confirmed in time.",
  not_placed: "Your bet was not placed, and it cost nothing. You can place it again.",
  error: "Something went wrong. Look in My bets before you try again.",
};

const rejections: Partial<Record<BetReason, string>> = {
  closed: "Betting was suspended before this bet could be accepted.",
  odds_changed: "The odds changed before this bet could be accepted.",
  frozen: "Your account was put on hold before this bet could be accepted.",
  unavailable: "Sports betting was stopped before this bet could be accepted.",
  liability_limit: "We could not take that much on this bet.",
  by_provider: "The bookmaker declined this bet.",
  by_staff: "Our staff declined this bet.",
  timed_out: "This bet could not be confirmed in time.",
};

const settledAs: Record<BetResult, string> = { won: "won", lost: "lost", void: "void", partial: "partly paid" };

/** What is said otherwise where the money stays with the merchant. */
const seamless = {
  screens: {
    sent_away: [
      "Your session was ended",
      "The casino has ended this session. Your balance is in your account there, and your bets stand.",
    ],
    left: [
      "Thanks for playing",
      "Your balance is in your casino account. Your bets stand, and are paid even while you are away.",
    ],
  } as Partial<Text["screens"]>,
  notPlaced: "Your bet was not placed. If the casino took your stake, that is given back. You can place it again.",
  recover: "Debt repaid from a return",
  debtRule:
    "Nothing is taken from your casino account. A return that is taken back becomes a debt, and a new return of the same bet goes towards that first.",
};

export const en = {
  lang: "en",
  screens,
  seamless,
  title: "Sports",
  available: "Available",
  reserved: "Reserved",
  atStake: "In open bets",
  events: "Events",
  myBets: "My bets",
  stale: (time: string) => `Not up to date: last read at ${time}. Trying again…`,
  walletDown: "The casino is not answering, so your balance may be out of date. Trying again…",
  frozen: "Your account is on hold, so you cannot bet. Your bets stand. Please contact the casino.",

  all: "All",
  live: "Live",
  liveNow: "Live now",
  upcoming: "Upcoming",
  ended: "Ended",
  score: "Score",
  allMarkets: "All markets",
  allEvents: "All events",
  noEvents: "There is nothing to bet on right now. New events appear here by themselves.",
  noMarkets: "No bets are being taken on this event.",
  suspended: "Suspended",

  slip: "Bet slip",
  emptySlip: "Pick some odds to start a bet. Pick from several events for an accumulator.",
  kind: (legs: number): string => (legs === 1 ? "Single" : `Accumulator of ${legs}`),
  clear: "Clear",
  remove: (outcome: string) => `Remove ${outcome}`,
  replaced: (outcome: string) => `This replaced “${outcome}”: a bet takes one selection from each event.`,
  full: (legs: number) => `A bet takes ${legs} selections at most.`,
  stake: "Stake",
  odds: "Odds",
  possibleReturn: "Possible return",
  capped: "Capped at the largest return.",
  useStake: (amount: string) => `Stake ${amount}`,
  ifOddsChange: "If the odds change, accept",
  oddsChanges: { none: "No change", higher: "Higher", any: "Any" } satisfies Record<OddsChange, string>,
  changedTo: "changed to",
  oddsChanged: "The odds have changed",
  nothingPlaced: "Nothing has been placed.",
  acceptOdds: "Accept new odds",
  someClosed: "Betting on a selection is suspended or closed.",
  removeClosed: "Remove it",
  liveDelay: (wait: string) => `A live bet waits ${wait} before it is accepted.`,
  place: "Place bet",
  placeFor: (stake: string) => `Place bet · ${stake}`,
  sending: "Placing your bet…",
  checking: "Checking your bet…",
  checkingNote: "No answer yet. We are finding out whether your bet was placed. It cannot be placed twice.",
  problems,
  placed: "Bet placed",
  done: "Done",
  refill: "Put back on the slip",

  open: "Open",
  noBets: "You have no bets yet.",
  noOpenBets: "You have no open bets.",
  betNumber: (id: number) => `Bet ${id}`,
  returned: "Return",
  corrected: "Corrected",
  view: "View",
  states: {
    pending: "Pending",
    rejected: "Rejected",
    open: "Open",
    review: "Under review",
    withdrawn: "Result withdrawn",
    won: "Won",
    lost: "Lost",
    void: "Void",
    partial: "Partly paid",
  } satisfies Record<BetState, string>,
  legStates: {
    open: "No result yet",
    review: "Result under review",
    won: "Won",
    lost: "Lost",
    void: "Void",
    half_won: "Half won, half refunded",
    half_lost: "Half lost, half refunded",
    part_won: "Won",
    part_lost: "Lost",
    dead_heat: "Dead heat",
  } satisfies Record<LegState, string>,
  refundedShare: (share: string) => `${share} refunded`,
  paidShare: (share: string) => `pays ${share}`,
  unconfirmed: "not confirmed yet",
  story: {
    liveDelay: "A live bet waits a moment before it is accepted. Your stake is reserved meanwhile.",
    provider: "The bookmaker has yet to accept this bet. Your stake is reserved meanwhile.",
    rejections,
    rejected: "This bet was not accepted.",
    stakeBack: (stake: string) => `Your stake of ${stake} has been given back.`,
    stakeComing: (stake: string) => `Your stake of ${stake} is on its way back.`,
    open: "Accepted, and waiting for the result.",
    review: "Reports of the result disagree. No money moves until our staff have checked it.",
    withdrawn: "The result was withdrawn, so this bet is open again until there is a new one.",
    corrected: "The result was corrected.",
    takenBack: (amount: string) => `The earlier return of ${amount} was reversed.`,
    won: (amount: string) => `You won, and ${amount} was paid.`,
    lost: "This bet lost.",
    void: (amount: string) => `This bet is void, and your stake of ${amount} was given back.`,
    partial: (amount: string) => `With a half result or a dead heat, ${amount} was paid.`,
    waiting: (amount: string) => `Your return of ${amount} is waiting to be paid, and will arrive by itself.`,
    owed: (amount: string) => `You owe ${amount} on this bet.`,
  },
  steps: "What happened",
  operations: {
    reserve: "Stake reserved",
    capture: "Accepted",
    reject: "Rejected",
    release: "Stake given back",
    settle: (result: BetResult) => `Settled as ${settledAs[result]}`,
    reverse: (result: BetResult) => `No longer ${settledAs[result]}`,
    recover: "Debt repaid from your balance",
    collect: "Debt paid to the casino",
    write_off: "Debt written off",
    reinstate: "Written-off debt set against the new return",
  },
  debtChange: (amount: string) => `Debt ${amount}`,

  rules: {
    returns: "Returns",
    returnRule:
      "Odds are decimal. A winning bet returns its stake times its odds, rounded down, and that includes the stake. It is paid once the result is in, even while you are away.",
    accumulatorRule: (legs: number) =>
      `An accumulator has up to ${legs} selections from different events. Their odds are multiplied, and if one loses, the bet loses.`,
    placing: "Placing a bet",
    oddsRule:
      "Odds can move while you bet. You choose on the slip whether to accept no change, higher odds or any, and are asked about every other change. Once a bet is accepted, its odds are fixed.",
    pendingRule: "While a bet waits to be accepted, its stake is reserved. If it is rejected, you get the stake back.",
    voids: "Voids, halves and dead heats",
    voidRule:
      "A void selection counts as odds of 1.00, so a void single gives the stake back. With a half result, half of the stake is given back, and the other half wins or loses.",
    deadHeatRule: "In a dead heat several share a place, and so share the return: half each, if there are two.",
    corrections: "Corrections and debts",
    correctionRule:
      "A result can be withdrawn or corrected after it was paid. The return is then taken back, and the bet is settled again. My bets shows every step.",
    debtRule:
      "Your balance never goes below zero. What it cannot cover becomes a debt, and a new return of the same bet goes towards that first.",
    maxStakeRule: (stake: string) =>
      `The largest stake is ${stake}. Some bets take less, and the slip then says how much.`,
    maxReturnRule: (amount: string) => `A bet returns ${amount} at most.`,
  },
};

export type SportsText = typeof en;
