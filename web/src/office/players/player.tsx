import type { Account } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { PlayerBets, PlayerDebt } from "../bets/player";
import { count } from "../format";
import { money } from "../money";
import { RequestsCard } from "../requests/others";
import { OpenDispute } from "../transfers/dispute";
import { LogLink, MerchantLink, useIsSeamless } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Figures, Page, Tabs } from "../ui/parts";
import { Adjust, Freeze, Kick } from "./actions";
import { DrawLedger } from "./draws";
import { PersonalData } from "./erasure";
import { FreeGrants, GrantFreeRounds } from "./freerounds";
import { GameTotals, Rounds, Sessions, Statement } from "./history";

const tabs = {
  sessions: "Sessions",
  statement: "Statement",
  rounds: "Rounds",
  games: "Games",
  free: "Free rounds",
  bets: "Sports bets",
  draws: "Lucky draws",
  data: "Personal data",
};

export function PlayerPage({ id, tab }: { id: string; tab: string }) {
  return (
    <Loaded load={useLoad<Account>(url`/players/${id}`, 10)}>
      {(account) => (
        <Page
          title={account.merchantUid}
          up={["Players", "#/players"]}
          about={<About account={account} />}
          actions={
            <>
              <LogLink target={`player:${account.uid}`} />
              <Freeze account={account} />
              {!account.erasedAt && (
                <>
                  <Kick account={account} />
                  <GrantFreeRounds account={account} />
                  <Adjust account={account} />
                </>
              )}
            </>
          }
        >
          {account.disputes.map((dispute) => (
            <OpenDispute key={dispute.transferId} dispute={dispute} />
          ))}
          <PlayerDebt uid={account.uid} merchant={account.merchantId} />
          <Totals account={account} />
          <RequestsCard title="Requests that wait, or were done in the last 24 hours" requests={account.requests} />
          <Tabs
            label="History"
            current={tab}
            tabs={Object.entries(tabs).map(([name, text]) => [name, text, url`#/players/${id}/${name}`])}
          />
          {tab === "data" ? (
            <PersonalData account={account} />
          ) : (
            <Card>
              {tab === "sessions" && <Sessions account={account} />}
              {tab === "statement" && <Statement account={account} />}
              {tab === "rounds" && <Rounds account={account} />}
              {tab === "games" && <GameTotals account={account} />}
              {tab === "free" && <FreeGrants account={account} />}
              {tab === "bets" && <PlayerBets uid={account.uid} />}
              {tab === "draws" && <DrawLedger account={account} />}
            </Card>
          )}
        </Page>
      )}
    </Loaded>
  );
}

function Totals({ account }: { account: Account }) {
  // Even then there is money here during a session that began before a change of kind, or until a prize is sent on.
  const atMerchant = useIsSeamless(account.merchantId) && account.balance === 0;
  return (
    <Card>
      <Figures
        of={{
          [atMerchant ? "Balance" : "Balance here"]: atMerchant
            ? "At the merchant"
            : money(account.balance, account.currency),
          "Rebate owed": money(account.rebateOwed, account.currency),
          "Payments waiting": money(account.waitingPayments, account.currency),
          Rounds: count(account.games.reduce((sum, game) => sum + game.rounds, 0)),
          "Slot wins less bets": money(
            account.games.reduce((sum, game) => sum + game.wins - game.bets, 0),
            account.currency,
          ),
        }}
      />
    </Card>
  );
}

const About = ({ account }: { account: Account }) => (
  <>
    {account.erasedAt && <Badge tone="plain">Erased</Badge>}{" "}
    {account.freeze.byStaff && <Badge tone="bad">Frozen by staff</Badge>}{" "}
    {account.freeze.byMerchant && <Badge tone="bad">Frozen by the merchant</Badge>}{" "}
    {account.nickname && (
      <>
        <bdi class="nickname">{account.nickname}</bdi> ·{" "}
      </>
    )}
    <MerchantLink id={account.merchantId} /> · {account.currency} · uid {account.uid} · VIP level {account.vipLevel}
  </>
);
