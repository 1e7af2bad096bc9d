import type { ListedBet, SportsAccount } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { count } from "../format";
import { money } from "../money";
import { useIsSeamless } from "../ui/links";
import { Loaded, Pages } from "../ui/loaded";
import { Figures, Notice } from "../ui/parts";
import { Table } from "../ui/table";
import { betColumn, moneyColumns, selectionColumn } from "./columns";

const useAccount = (uid: number) => useLoad<SportsAccount>(url`/players/${uid}/sports`, 10);

/** Takes no room while the player owes nothing. */
export function PlayerDebt({ uid, merchant }: { uid: number; merchant: number }) {
  const sources = useIsSeamless(merchant) ? "returns" : "returns and deposits";
  const account = useAccount(uid).data;
  const debt = account?.debt;
  return debt ? (
    <Notice tone="wait">
      This player owes {money(debt.amount, account.currency)} after corrections to{" "}
      <a href={url`#/players/${uid}/bets`}>their bets</a>.{" "}
      {debt.policy === "recover"
        ? `It is taken from their later ${sources}.`
        : "It stays until staff record it as collected, or write it off."}
    </Notice>
  ) : null;
}

export const PlayerBets = ({ uid }: { uid: number }) => (
  <>
    <Loaded load={useAccount(uid)}>
      {(account) => (
        <Figures
          of={{
            "Open bets": count(account.openBets),
            "At stake": money(account.atStake, account.currency),
            Reserved: money(account.reserved, account.currency),
            Debt: money(account.debt?.amount ?? 0, account.currency),
          }}
        />
      )}
    </Loaded>
    <Pages<ListedBet> path={url`/bets?uid=${uid}`} everySeconds={10}>
      {(bets) => (
        <Table
          rows={bets}
          rowKey={(bet) => bet.betId}
          empty="This player has not placed a bet yet."
          columns={[betColumn, selectionColumn, ...moneyColumns]}
        />
      )}
    </Pages>
  </>
);
