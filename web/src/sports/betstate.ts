// A bet has three states and a leg two. These sum them up as the one thing that a player wants to know.

import type { Bet, BetLeg, BetResult } from "../generated/player";

export type BetState = "pending" | "rejected" | "open" | "review" | "withdrawn" | BetResult;

export function betState(bet: Bet): BetState {
  if (bet.placement !== "accepted") {
    return bet.placement;
  }
  // One lost leg decides an accumulator, whatever is disputed of the others.
  const decided = bet.legs.some((leg) => leg.standing === "decided" && legState(leg) === "lost");
  if (!decided && bet.legs.some((leg) => leg.standing === "disputed")) {
    return "review";
  }
  return bet.result ?? (bet.settlement === "correction_pending" ? "withdrawn" : "open");
}

export const isOpen = (bet: Bet) => bet.funds !== "released" && bet.settlement !== "applied";
export const wasCorrected = (bet: Bet) => bet.operations.some(({ kind }) => kind === "reverse");

export type LegState =
  "open" | "review" | "won" | "lost" | "void" | "half_won" | "half_lost" | "part_won" | "part_lost" | "dead_heat";

export function legState({ standing, result }: BetLeg): LegState {
  if (!result) {
    return standing === "disputed" ? "review" : "open";
  }
  if (result.void === "1") {
    return "void";
  }
  if (result.won && result.deadHeat !== "1") {
    return "dead_heat";
  }
  const side = result.won ? "won" : "lost";
  return result.void === "0" ? side : `${result.void === "0.5" ? "half" : "part"}_${side}`;
}
