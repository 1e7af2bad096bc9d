import type { DailyLoss, Reason, Session } from "../net/protocol";

/** Why the last command started no round: a refusal, or an error with the platform's message as its detail. */
export type Notice = {
  reason:
    | Exclude<Reason, "too_fast" | "no_free_round">
    | "daily_loss"
    | "merchant_limit"
    | "not_placed"
    | "fair_off"
    | "error";
  detail?: string;
  dailyLoss?: DailyLoss;
  /** What was asked for a spin in a bet mode. */
  price?: number;
  session?: Session;
};
