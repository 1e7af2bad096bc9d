import type { cashierEn } from "./cashier.en";

export const cashierZh: typeof cashierEn = {
  deposit: "充值",
  check: "立即查询",
  offer: ["充值后即可游戏", "您的余额不足以下注。在平台充值后，金额会转入这里。"],
  wait: ["等待您的充值", "请在平台的收银台充值，然后回到此页面。"],
  outcomes: {
    checking: "正在向平台查询…",
    nothing: "暂无新的充值。如果您刚刚付款，请稍后再查询。",
    pending: "平台响应较慢。平台一经确认，充值就会转入。",
    failed: "查询未成功。您的资金是安全的，请一分钟后再试。",
  },
  arrived: "充值已到账",
  repaid: "其中偿还欠款",
};
