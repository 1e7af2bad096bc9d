import type { BoardRules, Tier } from "../../generated/admin";
import { money, multiple, words } from "../format";
import { GameLink } from "../ui/links";
import { Badge, Facts } from "../ui/parts";

export const tiers: Tier[] = ["easy", "medium", "expert"];

/** The most that one player can get in a day. */
export const rewardTotal = (rules: BoardRules) => tiers.reduce((sum, tier) => sum + rules[tier].reward, 0);

function goal({ multiple: needed, reward }: BoardRules[Tier]) {
  return `Win ${multiple(needed)} or more, for ${reward > 0 ? money(reward) : "no reward"}`;
}

export const Rules = ({ rules, merchant }: { rules: BoardRules; merchant: number }) => (
  <Facts
    of={{
      Boards: <Badge tone={rules.enabled ? "good" : "plain"}>{rules.enabled ? "Enabled" : "Disabled"}</Badge>,
      Game: <GameLink id={rules.gameId} merchant={merchant} />,
      "Least bet": money(rules.leastBet),
      ...Object.fromEntries(tiers.map((tier) => [words(tier), goal(rules[tier])])),
      "Most for one player": rules.enabled && `${money(rewardTotal(rules))} a day`,
    }}
  />
);
