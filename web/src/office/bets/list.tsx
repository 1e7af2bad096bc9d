import type { ListedBet, ListedBetPage, Match } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { param } from "../route";
import { SportsPage } from "../sports/page";
import { Loaded, Pages } from "../ui/loaded";
import { Card } from "../ui/parts";
import { Search } from "../ui/search";
import { Table } from "../ui/table";
import { betColumn, moneyColumns, playerColumn, selectionColumn } from "./columns";

const Bets = ({ bets, empty }: { bets: ListedBet[]; empty: string }) => (
  <Table
    rows={bets}
    rowKey={(bet) => bet.betId}
    empty={empty}
    columns={[betColumn, playerColumn, selectionColumn, ...moneyColumns]}
  />
);

export function BetsPage() {
  const text = param("q");
  return (
    <SportsPage about="Every bet, the newest first.">
      <Search name="q" label="Bet number, ticket id, merchant_uid or uid" submit="Search" />
      {text ? (
        <Matches text={text} />
      ) : (
        <Card>
          <Pages<ListedBet> path="/bets" everySeconds={5}>
            {(bets) => <Bets bets={bets} empty="Nobody has placed a bet yet." />}
          </Pages>
        </Card>
      )}
    </SportsPage>
  );
}

/** A number can be a bet's, a uid and a merchant_uid at once, so each is looked for. */
function Matches({ text }: { text: string }) {
  const isNumber = /^[1-9]\d{0,14}$/.test(text);
  const bets = useLoad<ListedBetPage>(isNumber ? url`/bets?betId=${text}` : url`/bets?ticketId=${text}`, 5);
  return (
    <Loaded load={useLoad<Match[]>(url`/players?q=${text}`)}>
      {(matches) => {
        const players = matches.filter(({ by }) => by === "uid" || by === "merchant_uid");
        return (
          <>
            <Loaded load={bets}>
              {({ items }) =>
                (items.length > 0 || players.length === 0) && (
                  <Card title={items.length > 0 ? `The bet with this ${isNumber ? "number" : "ticket"}` : undefined}>
                    <Bets
                      bets={items}
                      empty={`No bet or player has the id “${text}”. It must be whole, and capitals count.`}
                    />
                  </Card>
                )
              }
            </Loaded>
            {players.map((player) => (
              <LatestOf key={`${player.by}${player.uid}`} player={player} />
            ))}
          </>
        );
      }}
    </Loaded>
  );
}

const LatestOf = ({ player }: { player: Match }) => (
  <Card
    title={`The latest bets of ${player.merchantUid}, uid ${player.uid}`}
    actions={<a href={url`#/players/${player.uid}/bets`}>All their bets</a>}
  >
    <Loaded load={useLoad<ListedBetPage>(url`/bets?uid=${player.uid}`, 5)}>
      {({ items }) => <Bets bets={items} empty="This player has not placed a bet yet." />}
    </Loaded>
  </Card>
);
