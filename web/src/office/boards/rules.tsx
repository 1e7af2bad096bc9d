import type { BoardRules, Merchant, Tier } from "../../generated/admin";
import { multiple, words } from "../format";
import { money } from "../money";
import { GameLink } from "../ui/links";
import { Badge, Facts } from "../ui/parts";

export const tiers: Tier[] = ["easy", "medium", "expert"];

/** Names the currency only if the merchant has several. */
export const audienceName = (merchant: Merchant, currency: string) =>
  merchant.otherCurrencies.length > 0 ? `${merchant.name} in ${currency}` : merchant.name;

/** The most that one player can get in a day. */
export const rewardTotal = (rules: BoardRules) => tiers.reduce((sum, tier) => sum + rules[tier].reward, 0);

function goal({ multiple: needed, reward }: BoardRules[Tier], currency: string) {
  return `Win ${multiple(needed)} or more, for ${reward > 0 ? money(reward, currency) : "no reward"}`;
}

export const Rules = ({ rules, merchant, currency }: { rules: BoardRules; merchant: number; currency: string }) => (
  <Facts
    of={{
      Boards: <Badge tone={rules.enabled ? "good" : "plain"}>{rules.enabled ? "Enabled" : "Disabled"}</Badge>,
      Game: <GameLink id={rules.gameId} merchant={merchant} />,
      "Least bet": money(rules.leastBet, currency),
      ...Object.fromEntries(tiers.map((tier) => [words(tier), goal(rules[tier], currency)])),
      "Most for one player": rules.enabled && `${money(rewardTotal(rules), currency)} a day`,
    }}
  />
);
