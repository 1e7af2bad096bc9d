// What goes over the WebSocket; see docs/integrate/player-protocol.md. Amounts are minor units.

import type { Step } from "../../generated/player";
import type { AttemptPush, BoardPush, FreezePush, TournamentPush } from "./competitions";
import type { DrawPush } from "./luckydraw";

export const Phase = {
  mainSpin: 1,
  mainCascade: 2,
  freeSpin: 3,
  freeCascade: 4,
  mainMultiplied: 5,
  freeMultiplied: 6,
  expansion: 7,
  bonus: 8,
  respin: 9,
} as const;

const maxSteps = 5000;

/** Whether the round's largest win cost this step some of its win, or the free spins or respins that were left. */
export const endedByCap = (step: Step) =>
  !!step.capped ||
  (!step.hasNext && (step.freeNo < step.freeTotal || !!step.extras?.respins) && step.step < maxSteps - 1);

export type Reason =
  | "settled"
  | "conflict"
  | "round_open"
  | "insufficient_balance"
  | "invalid_bet"
  | "maintenance"
  | "frozen"
  | "too_fast"
  | "limit_reached"
  | "autoplay_off"
  | "mode_off"
  | "reality_check"
  | "no_free_round"
  | "seed_changed"
  | "blocked"
  | "wallet_unavailable";

/** How long the player has played since their last break, and their paid wins less their bets in that time. */
export interface Session {
  seconds: number;
  net: number;
}

/** The market's limit on a day's losses, and how much more may be staked under it now. */
export interface DailyLoss {
  limit: number;
  left: number;
}

export interface Refusal {
  reqId: string;
  reason: Reason;
  balance: number;
  limit?: "balance" | "daily_loss" | "merchant";
  dailyLoss?: DailyLoss;
  retryAfterMs?: number;
  session?: Session;
}

export interface Settled {
  roundId: number;
  balance: number;
  settled: true;
  /** The round's win goes to a seamless wallet, which has not yet confirmed it. */
  winOnItsWay?: boolean;
}

/** A grant of free rounds. Its bet is 0 while this game allows none as small. */
export interface FreeGrant {
  grantId: number;
  status: "scheduled" | "active" | "completed" | "cancelled" | "expired";
  rounds: number;
  played: number;
  left: number;
  bet: number;
  win: number;
  endsAt: string;
  changesInMs?: number;
}

export interface Recovered {
  freeRounds?: FreeGrant[];
  balance: number;
  jackpot: number;
  round: Step | null;
  session: Session;
}

export interface Spin {
  reqId: string;
  /** In a bet mode, its full price. */
  bet: number;
  mode?: string;
  /** What the player was told that the mode's prizes go by. */
  baseBet?: number;
  /** Asks for a free round. */
  grantId?: number;
  /** The active seed's, if and only if the game is provably fair. */
  commitment?: string;
  auto: boolean;
  realityChecked: boolean;
}

export interface Welcome {
  uid: number;
  gameId: string;
  channel: string;
  betLevels: number[];
  /** The player's money stays with the merchant, so it can change at any time. */
  seamless?: boolean;
}

/** Money has come in from the merchant. `repaid` is how much of it went towards a debt. */
export interface ToppedUp {
  amount: number;
  repaid?: number;
}

/** The answer to a command. */
export type Reply =
  { code: -1001; data: Recovered } | { code: -1011; data: Step | Refusal } | { code: -1010; data: Step | Settled };

/** A push about a promotion, a freeze, or sports bets. */
export type Push =
  | { code: -1102; data: TournamentPush }
  | { code: -1103; data: BoardPush }
  | { code: -1104; data: AttemptPush }
  | { code: -1105; data: DrawPush }
  | { code: -1106; data: FreezePush }
  | { code: -1107; data: { betIds: number[] } }
  | { code: -1108; data: object };

/** The platform may also push codes that are not listed here. */
export type Message =
  | Reply
  | Push
  | { code: -1002; data: { client: string; reason: "taken_over" | "sent_away" } }
  | { code: -1110; data: ToppedUp }
  | { code: -1111; data: object }
  | { code: -1109; data: { grantId: number } }
  | { code: -1101; data: { jackpot: number } };

export const isCascade = (step: Step) => step.phase === Phase.mainCascade || step.phase === Phase.freeCascade;
export const isMultiplied = (step: Step) => step.phase === Phase.mainMultiplied || step.phase === Phase.freeMultiplied;
export const isFree = (step: Step) => step.freeNo > 0;
