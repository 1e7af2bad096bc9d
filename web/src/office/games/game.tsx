import { useContext } from "preact/hooks";
import type { Game, Settings } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { currenciesOf } from "../merchants/currencies";
import { currencies, money } from "../money";
import { go, param, withQuery } from "../route";
import { LogLink, Merchants, markedName, TestBadge, useMerchant } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Notice, Page } from "../ui/parts";
import { EditedSettings } from "./editing";
import { PlayCards } from "./play";
import { BetModes, LossWarning, Returns } from "./returns";
import { GameStatus, StopGame, WhoIsOpen } from "./stop";

interface Props {
  id: string;
  /** "0" is the game's defaults. */
  merchant: string;
}

export function GamePage({ id, merchant }: Props) {
  const game = useLoad<Game[]>("/games").data?.find(({ gameId }) => gameId === id);
  const path = url`/games/${id}/settings/${merchant}`;
  const load = useLoad<Settings>(path + url`?currency=${param("currency")}`);
  const owner = useMerchant(Number(merchant));
  return (
    <Page
      title={game?.name ?? id}
      up={["Games", "#/games"]}
      about={
        game && (
          <>
            <GameStatus game={game} merchant={Number(merchant)} />
            <TestBadge merchant={Number(merchant)} /> {id} · paytable {game.paytableVersion}, strips{" "}
            {game.stripsVersion}
          </>
        )
      }
      actions={
        <>
          <Scope id={id} merchant={merchant} owners={game?.ownSettings ?? []} />
          <CurrencyChoice codes={owner ? currenciesOf(owner) : currencies.value.map(({ code }) => code)} />
          <LogLink target={`game:${id}`} />
          {game && <StopGame game={game} />}
        </>
      }
    >
      <Loaded load={load}>
        {(settings) => (
          <>
            {game && <StateNotices game={game} ofDefaults={merchant === "0"} />}
            <LossWarning settings={settings} />
            <MarketNotices settings={settings} />
            <div class="split">
              <div>
                <Card
                  title={merchant === "0" ? "Default settings" : "Settings"}
                  actions={!settings.shared && <BackToDefaults path={path} />}
                >
                  {settings.shared && merchant !== "0" && (
                    <Notice tone="plain">
                      {owner?.test
                        ? "This test merchant shares the defaults, but not their water level. Saving gives it settings of its own."
                        : "This merchant shares the defaults. Saving gives it settings, and a water level, of its own."}
                    </Notice>
                  )}
                  <EditedSettings key={path} path={path} settings={settings} />
                </Card>
              </div>
              <div>
                <PlayCards path={url`/games/${id}/play/${merchant}`} settings={settings} />
                <Returns settings={settings} ofDefaults={merchant === "0"} />
                <BetModes settings={settings} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Scope({ id, merchant, owners }: Props & { owners: number[] }) {
  const merchants = useContext(Merchants).data ?? [];
  const period = param("hours") && url`?hours=${param("hours")}`;
  return (
    <select
      aria-label="Whose settings"
      value={merchant}
      onChange={(event) => go(url`#/games/${id}/${event.currentTarget.value}` + period)}
    >
      <option value="0">Defaults, for all who share them</option>
      {merchants.map((m) => (
        <option key={m.id} value={m.id}>
          {markedName(m)}
          {owners.includes(m.id) && " (own settings)"}
        </option>
      ))}
    </select>
  );
}

function CurrencyChoice({ codes }: { codes: string[] }) {
  return codes.length > 1 ? (
    <select
      aria-label="Currency"
      value={param("currency") || codes[0]}
      onChange={(event) => go(withQuery({ currency: event.currentTarget.value }))}
    >
      {codes.map((code) => (
        <option key={code}>{code}</option>
      ))}
    </select>
  ) : null;
}

function StateNotices({ game, ofDefaults }: { game: Game; ofDefaults: boolean }) {
  if (game.stopped) {
    return (
      <Notice tone="wait">This game is stopped for everyone. No round starts, whatever the settings below say.</Notice>
    );
  }
  const stillOpen = game.merchants.some(({ state }) => state === "open" || state === "disabled");
  return ofDefaults && game.defaults.maintenance && stillOpen ? (
    <div class="notice wait">
      Maintenance here reaches only the merchants who share the defaults, and others still take bets. Stop reaches them
      all.
      <WhoIsOpen game={game} />
    </div>
  ) : null;
}

function MarketNotices({ settings: { market, currency, levels, inForce } }: { settings: Settings }) {
  const hidden = levels.filter((bet) => !inForce.betLevels.includes(bet));
  return (
    <>
      {market.fixedRtp && (
        <Notice tone="wait">
          This merchant's market requires fixed RTP: every round comes from the middle table, whatever the mode and the
          target say.
        </Notice>
      )}
      {hidden.length > 0 && (
        <Notice tone={inForce.betLevels.length > 0 ? "wait" : "bad"}>
          This merchant's market allows bets up to {money(market.maxBet, currency)}, which hides{" "}
          {hidden.map((bet) => money(bet, currency)).join(", ")}.
          {inForce.betLevels.length === 0 && " No bet level is left, so its players cannot play."}
        </Notice>
      )}
    </>
  );
}

const BackToDefaults = ({ path }: { path: string }) => (
  <Change
    label="Back to defaults"
    needs="operator"
    title="Go back to the game's defaults"
    submit="Use the defaults"
    send={async ({ reason }) => {
      await post(`${path}/reset`, { reason });
      return "The merchant shares the defaults again.";
    }}
  >
    <p>This merchant's own settings are dropped. From the next spin it shares the defaults, and their water level.</p>
  </Change>
);
