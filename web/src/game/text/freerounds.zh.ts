import type { freeRoundsEn } from "./freerounds.en";

export const freeRoundsZh: typeof freeRoundsEn = {
  title: "赠送局",
  one: "赠送局",
  count: (n) => `${n} 次赠送局`,
  offer: (n, begun) => (begun ? `您还有 ${n} 次赠送局` : `您获得 ${n} 次赠送局`),
  terms: (bet) => `每局按 ${bet} 的注额进行，不扣余额，赢分计入您的余额。赠送局不能赢取奖池，也不计入活动。`,
  until: (time) => `请在 ${time} 前使用。`,
  playNow: "现在就玩",
  later: "稍后再玩",
  left: (n) => `剩余 ${n} 局`,
  bet: "赠送注额",
  spin: "开始一次赠送局",
  press: "点击旋转，开始赠送局",
  ended: {
    completed: "赠送局已结束",
    cancelled: "赠送局已被取消",
    expired: "赠送局已过期",
    unavailable: "赠送局暂时无法在本游戏使用",
  },
  played: "已玩局数",
  totalWin: "总赢分",
  paidFromNow: (bet) => `此后每局将从余额扣除 ${bet} 的注额。`,
  anteFromNow: (price) => `已开启加注，此后每局将从余额扣除 ${price}。`,
};
