import type { BetResult, ListedBet } from "../../generated/admin";
import { words } from "../format";
import { Badge, type Tone } from "../ui/parts";

export const results: Record<BetResult, string> = {
  won: "Won",
  lost: "Lost",
  void: "Void",
  partial: "Partly won or lost",
};

const rejections: Partial<Record<string, string>> = {
  by_provider: "the provider turned it down",
  by_staff: "staff resolved it so",
  timed_out: "it was not decided in time",
  closed: "its market closed during the live delay",
  odds_changed: "its odds changed during the live delay",
  liability_limit: "its new odds went past the liability limit",
  frozen: "the player was frozen",
  unavailable: "the merchant's book was turned off",
};

export const rejection = (reason = "") => rejections[reason] ?? words(reason).toLowerCase();

function sumUp({ placement, settlement, result }: ListedBet): [Tone, string] {
  if (placement !== "accepted") {
    return placement === "pending" ? ["wait", "Pending"] : ["plain", "Rejected"];
  }
  if (settlement === "applied" && result) {
    return [result === "won" ? "good" : "plain", results[result]];
  }
  return settlement === "awaiting"
    ? ["plain", "Open"]
    : ["wait", settlement === "ready" ? "To be paid" : "Being corrected"];
}

/** A bet's three states in a word. */
export function BetStatus({ bet }: { bet: ListedBet }) {
  const [tone, text] = sumUp(bet);
  return <Badge tone={tone}>{text}</Badge>;
}

const inTransit = "It is paid once the player's money is no longer in transit.";

function meanings(bet: ListedBet): Record<"placement" | "funds" | "settlement", string> {
  const rejected = bet.placement === "rejected";
  return {
    placement: {
      pending: "It waits for its decision.",
      accepted: "The bet stands.",
      rejected: `Because ${rejection(bet.rejectedFor)}.`,
    }[bet.placement],
    funds: {
      reserved: rejected
        ? `The stake is owed back. ${inTransit}`
        : "The stake has left the wallet, and goes back on a rejection.",
      captured: "The bet has the stake.",
      released: "The stake has gone back.",
    }[bet.funds],
    settlement: {
      awaiting: rejected ? "A rejected bet is never settled." : "It waits for a result.",
      ready: `The result is known. ${inTransit}`,
      applied: "The result is booked.",
      correction_pending: `A settlement was reversed. ${bet.result ? `The next is known. ${inTransit}` : "It waits for a new result."}`,
    }[bet.settlement],
  };
}

export const States = ({ bet }: { bet: ListedBet }) => (
  <dl class="figures states">
    {(["placement", "funds", "settlement"] as const).map((group) => (
      <div key={group}>
        <dt>{words(group)}</dt>
        <dd>
          {words(bet[group])}
          <small>{meanings(bet)[group]}</small>
        </dd>
      </div>
    ))}
  </dl>
);
