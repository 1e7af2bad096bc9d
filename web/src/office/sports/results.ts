import type { Claim, ClaimKind, GivenResult, MarketResult, Ruling } from "../../generated/admin";
import { moment } from "../format";

/** The producer of what staff do by hand. */
export const staffProducer = -1;

export const producerName = (producer: number) =>
  producer === staffProducer ? "staff" : producer === 0 ? "the feed" : `producer ${producer}`;

/** An outcome's result in words that can follow its name. */
export function resultText({ won, void: refunded = "0", deadHeat = "1" }: Omit<GivenResult, "outcomeId">): string {
  if (refunded === "1") {
    return "void";
  }
  const verb = won ? "won" : "lost";
  const tie = won && deadHeat !== "1" ? ` in a dead heat of ${deadHeat}` : "";
  if (refunded === "0.5") {
    return `half ${verb}${tie}`;
  }
  return `${verb}${tie}${refunded === "0" ? "" : `, with ${refunded} of the stake void`}`;
}

export function rulingText({ standing, result }: Ruling): string {
  const text = result ? resultText(result) : "";
  return {
    undecided: "no result",
    unconfirmed: `${text}, not confirmed`,
    disputed: "disputed",
    decided: text,
    refunded: "cancelled",
  }[standing];
}

/** The bets that a cancel or its rollback concerns. */
export function windowText(from?: string | number, until?: string | number): string {
  if (from && until) {
    return `the bets placed from ${moment(from)} to ${moment(until)}`;
  }
  if (from) {
    return `the bets placed from ${moment(from)} on`;
  }
  return until ? `the bets placed up to ${moment(until)}` : "all bets";
}

export const commands: Record<ClaimKind, string> = {
  bet_settlement: "Result",
  rollback_bet_settlement: "Roll back the result of",
  bet_cancel: "Cancel",
  rollback_bet_cancel: "Undo the cancel of",
};

/** What a claim says. `names` are those of the outcomes that matter, by their ids in the feed. */
export function claimText(claim: Claim, names: Map<string, string>): string {
  switch (claim.kind) {
    case "bet_settlement": {
      const results = [...names].flatMap(([id, name]) => {
        const result = claim.results && Object.hasOwn(claim.results, id) ? claim.results[id] : undefined;
        return result ? `${name} ${resultText(result)}` : [];
      });
      const kind = claim.confirmed ? "Result" : claim.pays ? "Live result, which pays" : "Live result, not confirmed";
      return `${kind}: ${results.join("; ") || "none for these outcomes"}`;
    }
    case "rollback_bet_settlement": {
      const only = claim.outcomes?.flatMap((id) => names.get(id) ?? []);
      return `Result rolled back${only ? ` for ${only.join("; ") || "other outcomes"}` : ""}`;
    }
    case "bet_cancel":
      return `Cancelled, which refunds ${windowText(claim.from, claim.until)}`;
    case "rollback_bet_cancel":
      return `Cancel undone for ${windowText(claim.from, claim.until)}`;
  }
}

type Verdict = Pick<MarketResult, "kind" | "results" | "from" | "until" | "names">;

/** What staff's command comes to. */
export function verdictText({ kind, results = [], from, until, names }: Verdict): string {
  return {
    bet_settlement: results.map((result, i) => `${names.outcomes[i]} ${resultText(result)}`).join("; "),
    rollback_bet_settlement: "Take back every result, and what it paid",
    bet_cancel: `Refund ${windowText(from, until)}`,
    rollback_bet_cancel: `Take back the refunds of ${windowText(from, until)}`,
  }[kind];
}

export const holdsMarket = ({ kind, until }: Pick<MarketResult, "kind" | "until">) =>
  kind === "bet_settlement" || (kind === "bet_cancel" && !until);
