// What the page must know of tournaments and daily boards beyond their HTTP routes.

import type { Attempt, BoardDay, Tier, Tournament } from "../../generated/player";

/** In the order in which they unlock. */
export const tiers: readonly Tier[] = ["easy", "medium", "expert"];
export const attemptsPerTier = 3;

/** In the order in which an attempt can pass through them. A round that began in time may still win an ended one. */
export const attemptStatuses: readonly Attempt["status"][] = [
  "running",
  "ended",
  "verifying",
  "verified",
  "rejected",
  "withdrawn",
];

export type TournamentPush = Pick<Tournament, "tournamentId" | "status">;
export type BoardPush = Pick<BoardDay, "date">;
export type AttemptPush = Attempt & BoardPush;
export type FreezePush = { frozen: boolean };
