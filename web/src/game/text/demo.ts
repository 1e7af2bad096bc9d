// What a demo says, and where it must say something else than real play: it has no casino behind it, and no money.

import type { Text } from "./en";

type Screen = [title: string, body: string];

export const demoEn = {
  mark: "Demo",
  note: "Play money only",
  again: "Start again",
  balance: "Play money",
  deposit: "Play money",
  screens: {
    connecting: ["Connecting", "Starting your demo…"],
    retry: ["One moment", "Many demos are being played just now…"],
    gave_up: ["Cannot enter right now", "Please try again in a little while."],
    denied: ["This demo has ended", "You can start again with new play money."],
    insufficient_balance: ["Not enough play money", "Lower your bet, or start again with new play money."],
    leaving: ["Leaving", "Ending your demo…"],
    left: ["Thanks for playing", "This was a demo, so nothing was won or lost. You can close this page."],
    left_unpaid: ["Thanks for playing", "This was a demo, so nothing was won or lost. You can close this page."],
  } satisfies Record<string, Screen>,
  leaveOpenRound: ["Your round is not finished", "It is for play money, so you lose nothing by leaving."] as Screen,
  leaveFinishedRound: ["Your round is finished", "It was for play money, which stays here."] as Screen,
  jackpotRule: (seed: string) => `In a demo the jackpot is play money too, and stays at ${seed}.`,
  unfinishedRule:
    "A round is drawn whole when you spin. A demo ends when it has not been played for a while, and its round with it.",
};

export const demoZh: typeof demoEn = {
  mark: "试玩",
  note: "非真实资金",
  again: "重新开始",
  balance: "试玩币",
  deposit: "试玩币",
  screens: {
    connecting: ["正在连接", "正在开始试玩…"],
    retry: ["请稍候", "当前试玩的人数较多。"],
    gave_up: ["暂时无法进入", "请稍后再试。"],
    denied: ["本次试玩已结束", "您可以领取新的试玩币，重新开始。"],
    insufficient_balance: ["试玩币不足", "请降低注额，或领取新的试玩币重新开始。"],
    leaving: ["正在离开", "正在结束试玩…"],
    left: ["感谢试玩", "试玩不涉及真实输赢，您可以关闭此页面。"],
    left_unpaid: ["感谢试玩", "试玩不涉及真实输赢，您可以关闭此页面。"],
  },
  leaveOpenRound: ["本局尚未结束", "本局使用试玩币，离开不会有任何损失。"],
  leaveFinishedRound: ["本局已结束", "本局使用试玩币，不能带走。"],
  jackpotRule: (seed) => `试玩中的奖池同样是试玩币，固定为 ${seed}。`,
  unfinishedRule: "每一局在旋转时即已完整抽出。试玩闲置一段时间后会结束，未完成的一局也随之结束。",
};

export function forDemo(text: Text): Text {
  const { demo } = text;
  return {
    ...text,
    balance: demo.balance,
    screens: { ...text.screens, ...demo.screens },
    subjects: { ...text.subjects, deposit: demo.deposit },
    leaveOpenRound: () => demo.leaveOpenRound,
    leaveFinishedRound: demo.leaveFinishedRound,
    contributionRule: (_, seed) => demo.jackpotRule(seed),
    unfinishedRule: () => demo.unfinishedRule,
  };
}
