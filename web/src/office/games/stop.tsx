import type { Game } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { counted } from "../format";
import { useMerchantName } from "../ui/links";
import { Badge } from "../ui/parts";
import { merchantsIn, overall, type State, states } from "./state";

/** A game's state at one merchant, or with 0 over them all. */
export function GameStatus({ game, merchant = 0 }: { game: Game; merchant?: number }) {
  const own = game.merchants.find(({ merchantId }) => merchantId === merchant);
  const [tone, text] = own ? states[own.state] : overall(game);
  return <Badge tone={tone}>{text}</Badge>;
}

const foldedAbove = 4;

/** Names the merchants in each state, unless the status has said that it is the same for all. */
export function WhoIsOpen({ game }: { game: Game }) {
  if (!game.listed || game.stopped || merchantsIn(game, "open").length === game.merchants.length) {
    return null;
  }
  return (
    <>
      {(Object.keys(states) as State[]).map((state) => (
        <Group key={state} game={game} state={state} />
      ))}
    </>
  );
}

function Group({ game, state }: { game: Game; state: State }) {
  const [merchants, name] = [merchantsIn(game, state), states[state][1]];
  const links = merchants.map((id, index) => (
    <span key={id}>
      {index > 0 && ", "}
      <SettingsLink game={game.gameId} merchant={id} />
    </span>
  ));
  if (merchants.length > foldedAbove) {
    return (
      <details class="merchants">
        <summary>
          {name}: {counted(merchants.length, "merchant")}
        </summary>
        {links}
      </details>
    );
  }
  return merchants.length > 0 ? (
    <p class="merchants">
      {name}: {links}
    </p>
  ) : null;
}

const SettingsLink = ({ game, merchant }: { game: string; merchant: number }) => (
  <a href={url`#/games/${game}/${merchant}`}>{useMerchantName(merchant)}</a>
);

export function StopGame({ game }: { game: Game }) {
  const verb = game.stopped ? "Resume" : "Stop";
  return (
    <Change
      label={verb}
      needs="operator"
      danger={!game.stopped}
      title={game.stopped ? `Resume ${game.name}` : `Stop ${game.name} for everyone`}
      submit={`${verb} the game`}
      send={async ({ reason }) => {
        await post(url`/games/${game.gameId}/${verb.toLowerCase()}`, { reason });
        return `${game.name} is ${game.stopped ? "resumed" : "stopped for everyone"}.`;
      }}
    >
      <p>
        {game.stopped
          ? "Each merchant's own settings decide again, so one that is in maintenance stays so."
          : "No new round starts at any merchant, whatever its settings, until somebody resumes the game. Open rounds finish."}
      </p>
    </Change>
  );
}
