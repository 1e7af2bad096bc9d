// What api/admin sends about promotions. Amounts are minor units.

/** A win over its bet, in hundredths: 250 is 2.5 times. */
export type Multiple = number;

/** Somebody on a list. Other players see only the name, which is masked. */
export interface Who {
  name: string;
  uid: number;
  merchant_uid: string;
}

export type Scoring = "best_multiple" | "sum_of_multiples" | "events";

/** Some places in a row, each of which wins the amount. */
export interface Band {
  places: number;
  amount: number;
}

export interface Plan {
  merchantId: number;
  name: string;
  startsAt?: string;
  endsAt: string;
  scoring: Scoring;
  prizes: Band[];
  games?: string[];
  leastBet?: number;
  graceSeconds?: number;
  rounds?: number;
  eventKind?: string;
}

export interface Tournament extends Plan {
  tournamentId: number;
  startsAt: string;
  status: "scheduled" | "running" | "closing" | "settled" | "cancelled";
  entrants: number;
}

export interface Standings extends Tournament {
  top: (Who & { place: number; score: number; prize: number; paid?: boolean })[];
  workflowUrl?: string;
}

export type Tier = "easy" | "medium" | "expert";

export interface BoardRules extends Record<Tier, { multiple: Multiple; reward: number }> {
  enabled: boolean;
  gameId: string;
  leastBet: number;
}

export interface BoardResult {
  attemptId: number;
  tier: Tier;
  cost: number;
  roundId: number;
  replay: boolean;
  notes: { text: string; withdrawsReplay: boolean }[];
}

export interface Board {
  board: Tier | "overall";
  top: (Who & { place: number; cost: number; finishedAt: string; results: BoardResult[] })[];
}

export interface BoardDay {
  date: string;
  endsAt: string;
  generation: number;
  frozen: boolean;
  boards: Board[];
  /** Missing on a day that has no boards. */
  rules?: BoardRules;
  /** Those of days on which nobody has made an attempt yet. Missing if none were ever set. */
  nextRules?: BoardRules;
}
