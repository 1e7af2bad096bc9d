import type { Game, Prize } from "../../../generated/admin";
import { useLoad } from "../../api/load";
import type { Entries } from "../../form/entries";
import { AmountField, SelectField, TextField } from "../../form/fields";
import { Loaded } from "../../ui/loaded";

type RoundTerms = NonNullable<Prize["freeRounds"]>;

export const readRoundTerms = (entries: Entries, name: string): RoundTerms => ({
  gameId: entries.text(`${name}.gameId`),
  bet: entries.amount(`${name}.bet`),
  days: entries.whole(`${name}.days`),
});

export const RoundTermsFields = ({ name, was, currency }: { name: string; was?: RoundTerms; currency: string }) => (
  <>
    <Loaded load={useLoad<Game[]>("/games")}>
      {(games) => (
        <SelectField
          label="Game"
          name={`${name}.gameId`}
          options={games.map((game) => [game.gameId, game.name])}
          initial={was?.gameId}
        />
      )}
    </Loaded>
    <AmountField label="Bet" currency={currency} name={`${name}.bet`} initial={was?.bet} />
    <TextField label="They last for" name={`${name}.days`} unit="days" initial={was?.days ?? 7} />
  </>
);
