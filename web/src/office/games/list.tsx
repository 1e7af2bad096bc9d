import type { Game } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { AmountField, SelectField, TextField } from "../form/fields";
import { counted, rate, words } from "../format";
import { firstCurrency } from "../money";
import { Loaded } from "../ui/loaded";
import { Card, Page } from "../ui/parts";
import { Table } from "../ui/table";
import { GameStatus, StopGame, WhoIsOpen } from "./stop";
import { UploadMath } from "./upload";

export function GamesPage() {
  return (
    <Page title="Games" about="Open a game to set its return, and to see how it has paid." actions={<UploadMath />}>
      <Card>
        <Loaded load={useLoad<Game[]>("/games")}>
          {(games) => (
            <Table
              rows={games}
              rowKey={(game) => game.gameId}
              empty="There are no games yet. Upload math to add the first."
              columns={[
                [
                  "Game",
                  (game) => (
                    <>
                      <a class="strong" href={url`#/games/${game.gameId}/0`}>
                        {game.name}
                      </a>
                      <small>{game.gameId}</small>
                    </>
                  ),
                ],
                [
                  "Status",
                  (game) => (
                    <>
                      <GameStatus game={game} />
                      <WhoIsOpen game={game} />
                    </>
                  ),
                  "prose",
                ],
                [
                  "Default return",
                  ({ defaults: d }) => (
                    <>
                      {d.mode === "water" ? `Target ${rate(d.target)}` : "Fixed"}
                      <small>{d.style}</small>
                    </>
                  ),
                ],
                ["Math", (game) => `Paytable ${game.paytableVersion}, strips ${game.stripsVersion}`],
                ["Own settings", ({ ownSettings: own }) => (own.length > 0 ? counted(own.length, "merchant") : "None")],
                [
                  "Actions",
                  (game) => (
                    <>
                      <StopGame game={game} />
                      <EditGame game={game} />
                      <ListGame game={game} />
                    </>
                  ),
                  "actions",
                ],
              ]}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

const EditGame = ({ game }: { game: Game }) => (
  <Change
    label="Edit"
    needs="admin"
    title={`Edit ${game.name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      const listing = {
        name: entries.text("name"),
        orientation: entries.text("orientation"),
        jackpotSeed: entries.amount("jackpotSeed"),
      };
      await patch(url`/games/${game.gameId}`, reason, changed(game, listing));
      return `${listing.name} is saved.`;
    }}
  >
    <TextField label="Name" name="name" initial={game.name} maxLength={64} />
    <SelectField
      label="Orientation"
      name="orientation"
      initial={game.orientation}
      options={["portrait", "landscape", "any"].map((o) => [o, words(o)])}
    />
    <AmountField
      label="Jackpot seed"
      name="jackpotSeed"
      currency={firstCurrency.value}
      initial={game.jackpotSeed}
      hint="What the jackpot starts from, after its next hit. Other currencies follow by their scales."
    />
  </Change>
);

function ListGame({ game }: { game: Game }) {
  const verb = game.listed ? "Delist" : "List";
  return (
    <Change
      label={verb}
      needs="admin"
      danger={game.listed}
      title={`${verb} ${game.name}`}
      submit={`${verb} the game`}
      send={async ({ reason }) => {
        await patch(url`/games/${game.gameId}`, reason, { listed: !game.listed });
        return `${game.name} is ${game.listed ? "delisted" : "listed"}.`;
      }}
    >
      <p>{game.listed ? "No merchant can launch it until it is listed again." : "Every merchant can launch it."}</p>
    </Change>
  );
}
