// Tournaments and daily boards, as the platform sends them. Amounts are minor units, and multiples are hundredths.

/** Somebody on a list. The name is masked, and is still a player's own text. */
export interface Who {
  name: string;
  you?: boolean;
}

export type TournamentStatus = "scheduled" | "running" | "closing" | "settled" | "cancelled";

export interface Ranking {
  /** Zero for a player without a score, or whose place is not known just now. */
  place: number;
  /** A multiple, or a count of events. */
  score: number;
  prize: number;
  paid?: boolean;
}

export interface Tournament {
  tournamentId: number;
  name: string;
  status: TournamentStatus;
  startsAt: string;
  endsAt: string;
  scoring: "best_multiple" | "sum_of_multiples" | "events";
  prizes: { places: number; amount: number }[];
  games?: string[];
  leastBet?: number;
  graceSeconds?: number;
  rounds?: number;
  eventKind?: string;
  entrants: number;
  top: (Who & Ranking)[];
  mine: Ranking & { counted: number };
}

/** In the order in which they unlock. */
export const tiers = ["easy", "medium", "expert"] as const;
export const attemptsPerTier = 3;

export type Tier = (typeof tiers)[number];
export type BoardKind = Tier | "overall";

export type BoardRules = { gameId: string; leastBet: number } & Record<Tier, { multiple: number; reward: number }>;

/** In the order in which an attempt can pass through them. A round that began in time may still win an ended one. */
export const attemptStatuses = ["running", "ended", "verifying", "verified", "rejected", "withdrawn"] as const;

export interface Attempt {
  attemptId: number;
  tier: Tier;
  number: number;
  status: (typeof attemptStatuses)[number];
  /** Its rounds so far, the winning one included. */
  cost: number;
}

export interface Result {
  attemptId: number;
  tier: Tier;
  cost: number;
  replay: boolean;
  notes: { text: string }[];
}

export interface BoardPlace extends Who {
  place: number;
  cost: number;
  /** One, or on the overall board one for each tier. */
  results: Result[];
}

export interface Standing {
  state: "none" | "incomplete" | "ranked";
  verifying: boolean;
  place?: number;
  cost?: number;
  gain?: number;
  placeBefore?: number;
  gapToTenth?: number;
  unlocked?: boolean;
  attemptsLeft?: number;
  rewarded?: boolean;
}

export interface Board {
  board: BoardKind;
  top: BoardPlace[];
  mine: Standing;
}

/** One generation of a day's boards. A day that has none has neither rules nor `mine`. */
export interface BoardDay {
  date: string;
  endsAt: string;
  generation: number;
  frozen: boolean;
  rules?: BoardRules;
  boards: Board[];
  mine?: { completed: number; attempts: Attempt[] };
}

export type TournamentNews = Pick<Tournament, "tournamentId" | "status">;
export type BoardNews = Pick<BoardDay, "date">;
export type AttemptNews = Attempt & BoardNews;
export type FreezeNews = { frozen: boolean };
