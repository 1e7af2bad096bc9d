// What is said of a seamless wallet, and what must be said otherwise for it: no money is brought in, held here or sent back.

import type { Words } from ".";

type Screen = [title: string, body: string];

export const seamlessEn = {
  winOnItsWay: "Your win is being sent to your casino account.",
  winMayTakeTime: "It may take a little while to show there.",
  forwarded: "Sent to your casino account",
  screens: {
    sent_away: [
      "Your session was ended",
      "The casino has ended this session. Your balance is in your account there, and an unfinished round is kept.",
    ],
    leaving: ["Leaving", "Ending your session…"],
    left: ["Thanks for playing", "Your balance is in your casino account. You can close this page."],
    settled: [
      "Round already played",
      "That round is over, and any win goes to your casino account. You can see it in your history.",
    ],
    not_placed: [
      "Spin not placed",
      "Your last spin here was interrupted, and no round was played. If the casino took the bet, it is given back.",
    ],
  } satisfies Record<string, Screen>,
  leaveOpenRound: (wait: string): Screen => [
    "Your round is not finished",
    `It has more to come, and its wins reach your casino account only when it ends. If you leave, it continues when you open this game again. After ${wait}, it is finished and paid without you.`,
  ],
  leaveFinishedRound: ["Your round is finished", "All that it won goes to your casino account."] as Screen,
  openElsewhere: (games: string): Screen => [
    "You have a round to finish",
    `It waits for you in ${games}. What it wins may not be in your balance until it ends. If you do not go back, it is paid later without you.`,
  ],
  offer: [
    "Deposit to play",
    "Your balance is too low to bet. Deposit at the casino, and come back to this page.",
  ] as Screen,
  debtCause: "A sports result was corrected after you were paid, so that return is owed back.",
  debtRecover: "It is taken from later sports returns until it is paid, and never from your casino account.",
  rebateRule: (share: string) =>
    `${share} of each of your bets, won or lost, goes to your account at the casino when you leave.`,
  unfinishedRule: "A round's wins reach your casino account together, when it ends.",
};

export const seamlessZh: typeof seamlessEn = {
  winOnItsWay: "赢分正在发往您的平台账户。",
  winMayTakeTime: "可能需要稍等片刻才会到账。",
  forwarded: "发往平台账户",
  screens: {
    sent_away: ["本次游戏已被结束", "平台已结束您的本次游戏。余额仍在您的平台账户中，未完成的一局会保留。"],
    leaving: ["正在离开", "正在结束本次游戏…"],
    left: ["感谢游玩", "余额在您的平台账户中，您可以关闭此页面。"],
    settled: ["本局已结束", "如有赢分，会发往您的平台账户。本局可在记录中查看。"],
    not_placed: ["未能下注", "您在这里的上一次旋转已中断，没有开局。如果平台已扣款，款项会退回。"],
  },
  leaveOpenRound: (wait) => [
    "本局尚未结束",
    `本局还有后续，赢分要到本局结束才会发往您的平台账户。现在离开，下次打开本游戏时继续；${wait}后，本局会自动结束并派彩。`,
  ],
  leaveFinishedRound: ["本局已结束", "本局赢分将全部发往您的平台账户。"],
  openElsewhere: (games) => [
    "还有一局未完成",
    `您在 ${games} 中有未完成的一局，其赢分可能要到该局结束才计入余额。若不返回该游戏，稍后会自动派发。`,
  ],
  offer: ["充值后即可游戏", "您的余额不足以下注。请在平台充值，然后回到此页面。"],
  debtCause: "一项体育赛果在派彩后被更正，该笔返还需要退还。",
  debtRecover: "欠款会从之后的体育返还中扣除，直至还清，不会从您的平台账户扣款。",
  rebateRule: (share) => `无论输赢，每注的 ${share} 会在您离开时转入您的平台账户。`,
  unfinishedRule: "一局的赢分在该局结束时一并发往您的平台账户。",
};

export function forSeamless(words: Words): Words {
  const { seamless, debt } = words;
  return {
    ...words,
    screens: { ...words.screens, ...seamless.screens },
    cashier: { ...words.cashier, offer: seamless.offer },
    debt: { ...debt, repaying: debt.title, cause: seamless.debtCause, recover: seamless.debtRecover },
    leaveOpenRound: seamless.leaveOpenRound,
    leaveFinishedRound: seamless.leaveFinishedRound,
    openElsewhere: seamless.openElsewhere,
    rebateRule: seamless.rebateRule,
    unfinishedRule: (wait) => words.unfinishedRule(wait) + words.sentenceGap + seamless.unfinishedRule,
  };
}
