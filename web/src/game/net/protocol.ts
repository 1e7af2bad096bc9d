// What the platform sends; see docs/player-protocol.md. Amounts are minor units.

export type Grid = string[][];
export type Cell = [row: number, col: number];

export const Phase = { mainSpin: 1, mainCascade: 2, freeSpin: 3, freeCascade: 4 } as const;

export interface Win {
  symbol: string;
  count: number;
  cells: Cell[];
  win: number;
}

export interface Step {
  roundId: number;
  reqId: string;
  bet: number;
  step: number;
  phase: (typeof Phase)[keyof typeof Phase];
  freeNo: number;
  freeTotal: number;
  grid: Grid;
  wins: Win[];
  multiplier: number;
  stepWin: number;
  jackpotWin: number;
  hasNext: boolean;
  balance: number;
}

export type Reason =
  | "settled"
  | "conflict"
  | "round_open"
  | "insufficient_balance"
  | "invalid_bet"
  | "maintenance"
  | "frozen"
  | "too_fast"
  | "limit_reached";

export interface Refusal {
  reqId: string;
  reason: Reason;
  balance: number;
}

export interface Settled {
  roundId: number;
  balance: number;
  settled: true;
}

export interface Recovered {
  balance: number;
  jackpot: number;
  round: Step | null;
}

export interface Spin {
  reqId: string;
  bet: number;
}

export interface Welcome {
  uid: number;
  gameId: string;
  channel: string;
  betLevels: number[];
}

export type Message =
  | { code: -1001; data: Recovered }
  | { code: -1011; data: Step | Refusal }
  | { code: -1010; data: Step | Settled }
  | { code: -1002; data: { client: string } }
  | { code: -1101; data: { jackpot: number } };

export const isCascade = (step: Step) => step.phase === Phase.mainCascade || step.phase === Phase.freeCascade;
export const isFree = (step: Step) => step.phase >= Phase.freeSpin;
