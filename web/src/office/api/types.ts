// What api/admin sends. Amounts are minor units, and a Rate is hundredths of a percent.

import type { Step } from "../../game/net/protocol";
import type { Draft } from "./campaigns";
import type { BoardRules, Plan } from "./promotions";

export type Rate = number;
export type Role = "viewer" | "operator" | "admin";

export interface Me {
  name: string;
  role: Role;
  csrf: string;
  currency: string;
  approvalLimit: number;
}

export interface Member {
  name: string;
  role: Role;
  enabled: boolean;
}

export interface Paged<Item> {
  items: Item[];
  next?: number;
}

export interface Author {
  by: string;
  reason: string;
}

export interface LogLine extends Author {
  id: number;
  at: string;
  action: string;
  target: string;
  before: unknown;
  after: unknown;
}

export interface Overview {
  backlogs: Backlog[];
  held: boolean;
  openDisputes: number;
  disputes: Dispute[];
  earlierAddresses: EarlierAddress[];
  longestMissingSeconds: number;
  stuckTransfers: number;
  stuckAwards: number;
  waitingRequests: number;
  reportsBehindSeconds: number;
  drifted: (TablePlay & { gameId: string })[];
}

export interface Config {
  betLevels: number[];
  style: string;
  mode: "water" | "fixed";
  target: Rate;
  thresholdBets: number;
  referenceBet: number;
  maintenance: boolean;
}

export interface Game {
  gameId: string;
  name: string;
  orientation: string;
  listed: boolean;
  jackpotSeed: number;
  paytableVersion: number;
  stripsVersion: number;
  defaults: Config;
  ownSettings: number[];
}

export interface Style {
  name: string;
  lowest?: Rate;
  highest?: Rate;
  fixed?: Rate;
}

export interface Settings {
  chosen: Config;
  inForce: Config;
  market: Market;
  shared: boolean;
  styles: Style[];
  betStep: number;
  rebate: Rebate;
  returns: { vipLevel: number; game: Rate; rebate: Rate; total: Rate }[];
}

/** What was measured, in percent. */
export interface Return {
  rounds: number;
  bets: number;
  rtp: number;
  rebate: number;
  total: number;
}

export interface TablePlay extends Return {
  table: string;
  stripsVersion: number;
  share: number;
  stated: number;
  band: number;
  verdict: "in_band" | "drifted" | "too_few" | "unstated";
}

export interface WaterPoint {
  at: string;
  level: number;
}

export interface Play extends Return {
  tables: TablePlay[];
  water: WaterPoint[];
  threshold: number;
}

export interface NewMath {
  gameId: string;
  paytableVersion: number;
  stripsVersion: number;
  paytableSha256: string;
  stripsSha256: string;
}

/** Returns and rates are in percent, and wins in bets. */
export interface Findings {
  faults: string[];
  warnings: string[];
  tables: {
    table: string;
    stated: number;
    exact?: number;
    rounds: number;
    rtp: number;
    margin: number;
    hitRate: number;
    volatility: number;
    largestWin: number;
  }[];
}

export type StaffRequest = {
  id: number;
  status: "waiting" | "done" | "rejected" | "closed";
  at: string;
  asked: Author;
  decided: Author;
  findings?: Findings;
  concerns: { merchantId?: number; uid?: number; merchantUid?: string; nickname?: string; frozen?: boolean };
  /** They concern the same, and wait or were carried out in the last 24 hours. */
  others?: StaffRequest[];
} & (
  | { kind: "math"; details: NewMath }
  | { kind: "tournament"; details: Plan }
  | { kind: "boards"; details: BoardRules & { merchantId: number } }
  | { kind: "campaign"; details: Draft }
  | { kind: "move"; details: { merchantId: number; from: string; to: string } }
  | { kind: "adjustment"; details: { uid: number; subject: string; amount: number } }
  | {
      kind: "resolution";
      details: {
        transferId: string;
        outcome: "done" | "rejected";
        amount: number | null;
        merchant_tx_id: string;
        signalled?: boolean;
      };
    }
);

export interface Player {
  uid: number;
  merchantId: number;
  merchantUid: string;
  nickname: string;
}

export interface Match extends Player {
  by: "merchant_uid" | "uid" | "round" | "transfer" | "newest";
}

export interface Account extends Player {
  freeze: { byMerchant: boolean; byStaff: boolean };
  lang: string;
  vipLevel: number;
  balance: number;
  rebateOwed: number;
  waitingPayments: number;
  games: { gameId: string; rounds: number; bets: number; wins: number; lastPlayedAt: string | null }[];
  requests: StaffRequest[];
  disputes: Dispute[];
}

export interface Session {
  sessionId: number;
  gameId: string;
  status: "pending" | "credited" | "cashing_out" | "cashed_out" | "failed";
  reason: string;
  createdAt: string;
  transfers: (Pick<Transfer, "id" | "kind" | "status" | "amount"> & { disputed?: boolean })[];
}

export interface Entry {
  at: string;
  subject: string;
  amount: number;
  balanceAfter: number;
  roundId?: number;
}

export type RoundStatus = "open" | "settled" | "timed_out";

export interface RoundInBrief {
  roundId: number;
  gameId: string;
  at: string;
  status: RoundStatus;
  bet: number;
  win: number;
}

export interface Round {
  roundId: number;
  uid: number;
  merchantId: number;
  sessionId: number;
  gameId: string;
  reqId: string;
  status: RoundStatus;
  startedAt: string;
  settledAt: string | null;
  bet: number;
  totalWin: number;
  paidWin: number;
  revealedStep: number;
  stripsVersion: number;
  table: string;
  seed: string;
  target: Rate;
  rebateRate: Rate;
  waterLevel: number | null;
  steps: Step[];
  difference: string;
  replayUrl: string;
}

export interface Transfer {
  id: string;
  kind: "deposit" | "cashout" | "rebate";
  status: "new" | "sent" | "rejected" | "done" | "failed";
  sessionId: number;
  uid: number;
  merchantId: number;
  merchantUid: string;
  gameId: string;
  amount: number;
  merchantTxId?: string;
  attempts: number;
  lastError?: string;
  createdAt: string;
  triedAt?: string;
  nextTryAt?: string;
  parked?: boolean;
  workflowUrl?: string;
  sentTo?: string;
  requests?: StaffRequest[];
  dispute?: Dispute;
}

export interface Dispute extends Pick<Transfer, "kind" | "uid" | "merchantId" | "merchantUid"> {
  transferId: string;
  at: string;
  ourStatus: "done" | "failed";
  ourAmount: number;
  theirStatus: "done" | "rejected" | "not_found";
  theirAmount: number;
  settled?: Author;
  settledAt?: string;
}

/** A wallet URL that its merchant no longer has, and the calls that still wait for it. */
export interface EarlierAddress {
  merchantId: number;
  walletUrl: string;
  transfers: number;
  amount: number;
  goods: number;
  /** Resolved by hand, and still to be checked with that address. */
  unconfirmed: number;
}

export interface Backlog extends Pick<Transfer, "merchantId" | "kind" | "status" | "amount"> {
  count: number;
  oldestSeconds: number;
}

export interface Market {
  fixedRtp: boolean;
  minSpinMs: number;
  maxBet: number;
  noAutoplay: boolean;
  dailyLossLimit: number;
  sessionClock: boolean;
  netPosition: boolean;
  realityCheckMinutes: number;
  /** Zero means 30. */
  breakMinutes: number;
}

export interface Rebate {
  levels: { vipLevel: number; rate: Rate }[];
  cap: Rate;
}

export interface Merchant {
  id: number;
  name: string;
  enabled: boolean;
  walletUrl: string;
  tokenSeconds: number;
  returnUrl: string;
  market: Market;
  rebate: Rebate;
  overlapUntil: string | null;
  breaker: "closed" | "half_open" | "probing" | "open";
  backlog: Backlog[];
  earlierAddresses: EarlierAddress[];
}

export interface Secrets {
  id: number;
  requestSecret: string;
  walletSecret: string;
  overlapUntil: string | null;
}

export type TransferTotals = Record<"deposits" | "cashouts" | "rebates", { count: number; amount: number }>;

export interface Day {
  date: string;
  final: boolean;
  opening: number;
  in: number;
  out: number;
  bets: number;
  wins: number;
  prizes: number;
  tournamentPrizes: number;
  boardRewards: number;
  drawAwards: number;
  adjustments: number;
  closing: number;
  jackpotContributions: number;
  jackpotWins: number;
  booked: TransferTotals;
  inFlight: TransferTotals;
  openRounds: { count: number; bets: number; unpaidWins?: number };
}
