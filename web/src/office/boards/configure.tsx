import type { BoardRules, Merchant, StaffRequest, Tier } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, CheckField, TextField } from "../form/fields";
import { multipleText, words } from "../format";
import { approvalLimit, money } from "../money";
import { GameField } from "../promotions/fields";
import { outcomeOf } from "../requests/summary";
import { audienceName, tiers } from "./rules";

function read(entries: Entries): BoardRules {
  const tier = (name: Tier) => ({
    multiple: entries.multiple(entries.sentAs(`${name}.multiple`, `${name}Multiple`)),
    reward: entries.amount(entries.sentAs(`${name}.reward`, `${name}Reward`)),
  });
  return {
    enabled: entries.checked("enabled"),
    gameId: entries.text(entries.sentAs("gameId", "game")),
    leastBet: entries.amount("leastBet"),
    easy: tier("easy"),
    medium: tier("medium"),
    expert: tier("expert"),
  };
}

export const Configure = ({
  merchant,
  currency,
  rules,
}: {
  merchant: Merchant;
  currency: string;
  rules?: BoardRules;
}) => (
  <Change
    label={rules ? "Edit rules" : "Set rules"}
    needs="operator"
    primary
    title={`The daily boards of ${audienceName(merchant, currency)}`}
    submit="Save the rules"
    send={async ({ entries, reason, key }) =>
      outcomeOf(
        await post<StaffRequest>(entries.stopAtWarnings(url`/merchants/${merchant.id}/boards`), {
          reason,
          key,
          currency,
          ...read(entries),
        }),
        "The rules are saved.",
      )
    }
  >
    <p>Once somebody has made an attempt today, a change waits until midnight UTC. So does disabling the boards.</p>
    <CheckField label="Enabled" name="enabled" initial={rules?.enabled ?? true} />
    <div class="pair roomy">
      <GameField initial={rules?.gameId} />
      <AmountField label="Least bet" name="leastBet" currency={currency} initial={rules?.leastBet} />
    </div>
    {tiers.map((tier) => (
      <div key={tier} class="pair">
        <TextField
          label={`${words(tier)}: win`}
          name={`${tier}Multiple`}
          unit="× bet"
          initial={rules && multipleText(rules[tier].multiple)}
        />
        <AmountField
          label={`${words(tier)}: reward`}
          name={`${tier}Reward`}
          currency={currency}
          optional
          placeholder="None"
          initial={rules?.[tier].reward || undefined}
        />
      </div>
    ))}
    <small>
      Every player can earn each reward once a day. If the three come to more than{" "}
      {money(approvalLimit(currency), currency)}, a second person must approve.
    </small>
  </Change>
);
