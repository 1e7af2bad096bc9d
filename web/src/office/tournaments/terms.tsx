import type { ComponentChildren } from "preact";
import type { Scoring, TournamentPlan } from "../../generated/admin";
import { counted, duration } from "../format";
import { money } from "../money";
import { GameLink, MerchantLink } from "../ui/links";
import { Time } from "../ui/parts";

export const scorings: Record<Scoring, string> = {
  best_multiple: "Best multiple of one round",
  sum_of_multiples: "Sum of multiples",
  events: "Events that the merchant reports",
};

/** A plan as the facts of a page: a tournament's, or that of the request for it. */
export function terms(plan: TournamentPlan): Record<string, ComponentChildren> {
  return {
    Merchant: <MerchantLink id={plan.merchantId} />,
    Currency: plan.currency,
    Starts: plan.startsAt ? <Time at={plan.startsAt} /> : "As soon as it is made",
    Ends: <Time at={plan.endsAt} />,
    Scoring: scorings[plan.scoring],
    "Rounds counted": plan.rounds && `Each player's first ${counted(plan.rounds, "round")}`,
    "Kind of event": plan.eventKind && <code>{plan.eventKind}</code>,
    ...(plan.scoring !== "events" && {
      Games: plan.games?.map((game, index) => (
        <span key={game}>
          {index > 0 && ", "}
          <GameLink id={game} merchant={plan.merchantId} />
        </span>
      )),
      "Least bet": plan.leastBet ? money(plan.leastBet, plan.currency) : "Any",
      Grace: plan.graceSeconds ? `${duration(plan.graceSeconds)} for rounds open at the close` : "None",
    }),
  };
}
