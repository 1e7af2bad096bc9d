import type { SeenRound } from "../game/fair/receipts";
import type { SeedRecord } from "../generated/player";
import type { Fault } from "./check";

/** Holds a record against the rounds that this browser was shown, since a true record of other rounds would pass the verifier. */
export function* differencesFromSeen({ seed, rounds }: SeedRecord, seen: SeenRound[]): Generator<Fault> {
  for (const { roundId, counter, bet, free = false, steps } of rounds ?? []) {
    const fault = (kind: Fault["kind"], message: string) => ({ kind, counter, message });
    const shown =
      seen.find((round) => round.roundId === roundId) ??
      seen.find((round) => round.commitment === seed.commitment && round.counter === counter);
    if (!shown) {
      continue;
    }
    if (shown.commitment !== seed.commitment) {
      yield fault("seed", `this browser played round ${roundId} under the commitment ${shown.commitment}`);
    } else if (shown.counter !== counter || shown.roundId !== roundId) {
      yield fault("counter", `this browser was given counter ${shown.counter} for round ${shown.roundId}`);
    } else if (shown.bet !== bet || shown.free !== free) {
      yield fault("win", `this browser played it ${shown.free ? "free" : "for money"}, at a bet of ${shown.bet}`);
    } else if (JSON.stringify(shown.grid) !== JSON.stringify(steps?.[0]?.grid)) {
      yield fault("step", "this browser was shown another first screen");
    }
  }
}
