import { useContext, useState } from "preact/hooks";
import type { Game } from "../../generated/admin";
import { useLoad } from "../api/load";
import { CheckField, SelectField } from "../form/fields";
import { RemarkPlace } from "../form/remarks";
import { currenciesOf } from "../merchants/currencies";
import { firstCurrency } from "../money";
import { Merchants, markedName } from "../ui/links";
import { Loaded } from "../ui/loaded";

/** Whom a promotion is for, as a form has it so far. Its currency is always one that its merchant has. */
export function useAudience(initial: { merchantId?: number; currency?: string } = {}) {
  const load = useContext(Merchants);
  const [chosen, choose] = useState(initial);
  const merchant = load.data?.find((m) => m.id === chosen.merchantId) ?? load.data?.[0];
  const currencies = merchant ? currenciesOf(merchant) : [];
  const currency =
    currencies.find((code) => code === chosen.currency) ?? currencies[0] ?? chosen.currency ?? firstCurrency.value;
  return { load, merchant, currencies, currency, choose };
}

export type Audience = ReturnType<typeof useAudience>;

export const MerchantField = ({ audience: { load, merchant, choose } }: { audience: Audience }) => (
  <Loaded load={load}>
    {(merchants) => (
      <SelectField
        label="Merchant"
        name="merchant"
        initial={`${merchant?.id}`}
        options={merchants.map((m) => [`${m.id}`, markedName(m) + (m.enabled ? "" : " (disabled)")])}
        onChange={(id) => choose((was) => ({ ...was, merchantId: Number(id) }))}
      />
    )}
  </Loaded>
);

/** It shows only where there is a choice. */
export const CurrencyField = ({
  audience: { currencies, currency, choose },
  hint,
}: {
  audience: Audience;
  hint?: string;
}) =>
  currencies.length > 1 ? (
    <SelectField
      label="Currency"
      name="currency"
      initial={currency}
      options={currencies.map((code) => [code, code])}
      hint={hint}
      onChange={(code) => choose((was) => ({ ...was, currency: code }))}
    />
  ) : (
    <input type="hidden" name="currency" value={currency} />
  );

export const audienceHint = "Only players in this currency take part, and every amount is in it.";

// Two games may have one name.
const about = (game: Game) => (game.listed ? game.gameId : `${game.gameId}, delisted`);

export const GameField = ({ initial }: { initial?: string }) => (
  <Loaded load={useLoad<Game[]>("/games")}>
    {(games) => (
      <SelectField
        label="Game"
        name="game"
        initial={initial}
        options={games.map((game) => [game.gameId, `${game.name} (${about(game)})`])}
      />
    )}
  </Loaded>
);

export const GamesField = () => (
  <fieldset class="group">
    <legend>Games</legend>
    <Loaded load={useLoad<Game[]>("/games")}>
      {(games) => (
        <div class="choices">
          {games.map((game) => (
            <CheckField
              key={game.gameId}
              label={game.name}
              hint={about(game)}
              name="games"
              value={game.gameId}
              initial={false}
            />
          ))}
        </div>
      )}
    </Loaded>
    <RemarkPlace name="games" label="Games" />
  </fieldset>
);
