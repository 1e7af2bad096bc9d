import type { Campaign } from "../../generated/player";

const figure = (n: number) => n.toLocaleString("en");
const count = (n: number, noun: string) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
const points = (n: number) => count(n, "point");
const draws = (n: number) => count(n, "draw");
const list = (parts: (string | 0 | undefined)[]) => new Intl.ListFormat("en").format(parts.flatMap((p) => p || []));
const grant = (p: number, d: number) => list([p && points(p), d && draws(d)]);

/** The words of the lucky draw. They state facts, and never urge a bet. */
export const drawEn = {
  none: "There is no lucky draw right now.",
  statuses: { scheduled: "Upcoming", open: "Open", paused: "Paused", ended: "Ended" },
  points,
  pointsBetween: (least: number, most: number) => `${figure(least)}–${points(most)}`,
  draws,
  goods: (n: number) => count(n, "item"),
  nothing: "No prize",

  odds: "Odds of your next draw",
  oddsRule: "Each slice is as large as its chance. The result is drawn before the wheel turns.",
  soldOut: "Sold out",
  locks: {
    draws_today: (n: number, have: number) => `Unlocks after ${draws(n)} today, you have ${figure(have)}`,
    draws_total: (n: number, have: number) => `Unlocks after ${draws(n)} in all, you have ${figure(have)}`,
  },

  draw: "Draw",
  drawing: "Drawing…",
  result: "You drew:",
  drawsLeft: "Draws left",
  free: "Free today",
  earned: "Earned",

  pointsNow: "Points",
  lifetimePoints: "Lifetime points",
  nextTier: (n: number) => `The next tier starts at ${figure(n)} lifetime points, and has its own awards and odds.`,
  earning: "How to earn",
  everyDay: "Every day",
  freeDraws: (n: number) => `${count(n, "free draw")}, not carried over`,
  onCheckIn: "Daily check-in",
  checkIn: "Check in",
  checkedIn: "Checked in",
  onTurnover: (per: string) => `Each ${per} of bets`,
  counted: (sum: string, per: string) => `${sum} of ${per}`,
  onEvent: "Reported by the casino:",
  grant: (p: number, d: number) => grant(p, d) || "Nothing at present",
  received: (p: number, d: number) => `You received ${grant(p, d) || "nothing this time"}.`,
  packs: "Draws for points",
  deal: (n: number, price: number) => `${draws(n)} for ${points(price)}`,
  usableLater: { daily: "For use from tomorrow", monthly: "For use from next month" },
  buy: "Buy",
  buyPack: (name: string) => `Buy: ${name}`,

  awards: "Your latest awards",
  noAwards: "You have no awards here.",
  awardStatuses: { pending: "Pending", delayed: "Delayed", delivered: "Delivered" },
  delayRule: "A delayed award is still yours. It is tried again until it arrives.",

  unanswered: {
    draw: "Your draw has had no answer. Sending it again uses no second one.",
    buy: "Your purchase has had no answer. Sending it again cannot charge you twice.",
  },
  sendAgain: "Send again",
  sending: "Sending…",
  failures: {
    scheduled: "This lucky draw has not started.",
    paused: "This lucky draw is paused. Your points and earned draws are kept.",
    ended: "This lucky draw has ended. Awards that you won are still delivered.",
    daily: "You have reached today's limit of draws.",
    monthly: "You have reached this month's limit of draws.",
    total: "You have taken all the draws that this lucky draw allows.",
    noDraws: "You have no draws left.",
    notForSale: "This is no longer for sale.",
    soldOut: "This is sold out.",
    noRoom: "Your limit of draws has no room for these.",
    unusable: "Your limit of draws would not let you use these before the end.",
    fewPoints: "You have too few points.",
    changed: "Something has changed, and nothing was spent. Please look again.",
    forbidden: "You cannot take part now.",
    failed: "The check-in may not have gone through. It is safe to try again.",
  },

  quotaRule: ({ daily, monthly, total }: Campaign["quota"]) =>
    `The limit is ${list([`${draws(daily)} a day`, monthly && `${figure(monthly)} a month`, total && `${figure(total)} in all`])}, free ones included.`,
  dayRule: "A day ends at 00:00 UTC.",
  lapseRule: "Points and draws that are left at the end lapse.",
};
