import type { drawEn } from "./draw.en";

const figure = (n: number) => n.toLocaleString("zh");
const points = (n: number) => `${figure(n)} 积分`;
const draws = (n: number) => `${figure(n)} 次抽奖`;
const list = (parts: (string | 0 | undefined)[]) => parts.filter(Boolean).join("、");
const grant = (p: number, d: number) => list([p && points(p), d && draws(d)]);

export const drawZh: typeof drawEn = {
  none: "目前没有抽奖活动。",
  statuses: { scheduled: "未开始", open: "进行中", paused: "已暂停", ended: "已结束" },
  points,
  pointsBetween: (least, most) => `${figure(least)}–${points(most)}`,
  draws,
  goods: (n) => `${figure(n)} 件`,
  nothing: "未中奖",

  odds: "下一次抽奖的概率",
  oddsRule: "扇区大小与概率一致。结果在转盘转动前已经抽出。",
  soldOut: "已抽完",
  locks: {
    draws_today: (n, have) => `今天抽满 ${n} 次后解锁，您已抽 ${have} 次`,
    draws_total: (n, have) => `累计抽满 ${n} 次后解锁，您已抽 ${have} 次`,
  },

  draw: "抽奖",
  drawing: "正在抽奖…",
  result: "抽奖结果：",
  drawsLeft: "可抽次数",
  free: "今日免费",
  earned: "已获次数",

  pointsNow: "积分",
  lifetimePoints: "累计积分",
  nextTier: (n) => `累计 ${points(n)}进入下一等级，奖品和概率会有所不同。`,
  earning: "获取方式",
  everyDay: "每天",
  freeDraws: (n) => `${n} 次免费抽奖，当天有效`,
  onCheckIn: "每日签到",
  checkIn: "签到",
  checkedIn: "已签到",
  onTurnover: (per) => `下注每满 ${per}`,
  counted: (sum, per) => `${sum} / ${per}`,
  onEvent: "平台上报的事件：",
  grant: (p, d) => grant(p, d) || "暂无奖励",
  received: (p, d) => (p || d ? `您获得了 ${grant(p, d)}。` : "本次没有奖励。"),
  packs: "积分兑换",
  deal: (n, price) => `${points(price)}兑换 ${draws(n)}`,
  usableLater: { daily: "明天起可用", monthly: "下个月起可用" },
  buy: "兑换",
  buyPack: (name) => `兑换：${name}`,

  awards: "最近的奖品",
  noAwards: "暂无奖品。",
  awardStatuses: { pending: "发放中", delayed: "已延迟", delivered: "已发放" },
  delayRule: "延迟的奖品仍然属于您，系统会持续重试，直到发放成功。",

  unanswered: {
    draw: "您的抽奖尚未收到结果。重新发送不会多用一次机会。",
    buy: "您的兑换尚未收到结果。重新发送不会重复扣除积分。",
  },
  sendAgain: "重新发送",
  sending: "正在发送…",
  failures: {
    scheduled: "活动尚未开始。",
    paused: "活动已暂停，您的积分和已获次数会保留。",
    ended: "活动已结束，已抽中的奖品仍会发放。",
    daily: "今天的抽奖次数已达上限。",
    monthly: "本月的抽奖次数已达上限。",
    total: "本活动的抽奖次数已达上限。",
    noDraws: "您没有剩余的抽奖次数。",
    notForSale: "此项已下架。",
    soldOut: "此项已兑完。",
    noRoom: "兑换后将超出您的抽奖次数上限。",
    unusable: "受次数上限限制，活动结束前无法用完这些次数。",
    fewPoints: "积分不足。",
    changed: "情况有变化，本次未扣除任何积分或次数，请重新查看。",
    forbidden: "现在不能参加。",
    failed: "签到可能没有成功，可以放心重试。",
  },

  quotaRule: ({ daily, monthly, total }) =>
    `抽奖上限为${list([`每天 ${daily} 次`, monthly && `每月 ${monthly} 次`, total && `总共 ${total} 次`])}，含免费次数。`,
  dayRule: "每日于 UTC 00:00 截止。",
  lapseRule: "活动结束时，剩余的积分和次数作废。",
};
