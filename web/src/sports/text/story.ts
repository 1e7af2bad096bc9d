// Puts a bet, a leg and an operation into plain words.

import type { Bet, BetLeg, BetOperation } from "../../generated/player";
import { betState, legState } from "../betstate";
import type { SportsWords } from ".";

/** Where a bet stands, and where its money is. `delayed` says that live bets wait out a delay here, and not a provider. */
export function betStory(bet: Bet, words: SportsWords, delayed: boolean): string {
  return sentences(bet, words, delayed).filter(Boolean).join(words.sentenceGap);
}

function sentences(bet: Bet, { sports: { story }, money }: SportsWords, delayed: boolean) {
  const state = betState(bet);
  const reversal = bet.operations.findLast(({ kind }) => kind === "reverse");
  const takenBack = reversal?.amount ? story.takenBack(money(reversal.amount)) : "";
  switch (state) {
    case "pending":
      return [delayed ? story.liveDelay : story.provider];
    case "rejected":
      return [
        (bet.rejectedFor && story.rejections[bet.rejectedFor]) ?? story.rejected,
        (bet.funds === "released" ? story.stakeBack : story.stakeComing)(money(bet.stake)),
      ];
    case "open":
    case "review":
      return [story[state]];
    case "withdrawn":
      return [story.withdrawn, takenBack];
    default: {
      const now =
        state === "lost" ? story.lost : story[bet.settlement === "applied" ? state : "waiting"](money(bet.returned));
      return [reversal && story.corrected, takenBack, now];
    }
  }
}

export function legStory(leg: BetLeg, { sports, share }: SportsWords): string {
  const [state, { result }] = [legState(leg), leg];
  const refundIsUnsaid = ["part_won", "part_lost", "dead_heat"].includes(state) && result?.void !== "0";
  return [
    sports.legStates[state],
    result && state === "dead_heat" && sports.paidShare(share(result.deadHeat)),
    result && refundIsUnsaid && sports.refundedShare(share(result.void)),
    leg.standing === "unconfirmed" && sports.unconfirmed,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function operationStory({ kind, result = "void" }: BetOperation, { sports }: SportsWords): string {
  const text = sports.operations[kind];
  return typeof text === "string" ? text : text(result);
}
