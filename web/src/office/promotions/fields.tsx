import { useContext } from "preact/hooks";
import type { Game } from "../../generated/admin";
import { useLoad } from "../api/load";
import { CheckField, SelectField } from "../form/fields";
import { RemarkPlace } from "../form/remarks";
import { Merchants } from "../ui/links";
import { Loaded } from "../ui/loaded";

export const MerchantField = ({ initial }: { initial?: string }) => (
  <Loaded load={useContext(Merchants)}>
    {(merchants) => (
      <SelectField
        label="Merchant"
        name="merchant"
        initial={initial}
        options={merchants.map((m) => [`${m.id}`, m.enabled ? m.name : `${m.name} (disabled)`])}
      />
    )}
  </Loaded>
);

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
