import type { BetDossier, ListedBet, StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { AmountField } from "../form/fields";
import { age } from "../format";
import { approvalLimit, money } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { SportsPage } from "../sports/page";
import { Pages } from "../ui/loaded";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";
import { betColumn, playerColumn, selectionColumn } from "./columns";

function owedFor({ operations }: ListedBet) {
  const raised = operations.findLast((operation) => operation.debt > 0);
  return raised && age(raised.at);
}

export const DebtsPage = () => (
  <SportsPage about="What corrections could not take back from wallets, and is still owed.">
    <Card>
      <Pages<ListedBet> path="/bets?debt=true" everySeconds={5}>
        {(bets) => (
          <Table
            rows={bets}
            rowKey={(bet) => bet.betId}
            empty="Nobody owes anything."
            columns={[
              betColumn,
              playerColumn,
              selectionColumn,
              ["Debt", (bet) => <strong>{money(bet.debt, bet.currency)}</strong>, "number"],
              ["Owed for", owedFor, "number"],
              ["Actions", (bet) => <DebtActions bet={bet} />, "actions"],
            ]}
          />
        )}
      </Pages>
    </Card>
  </SportsPage>
);

export const DebtActions = ({ bet }: { bet: ListedBet }) => (
  <>
    <Clear bet={bet} kind="collect" />
    <Clear bet={bet} kind="write_off" />
  </>
);

/** Read again while the form is open, since a colleague may be working on the same debt. */
const WaitingRequests = ({ id }: { id: number }) => (
  <OthersNotice requests={useLoad<BetDossier>(url`/bets/${id}`, 3).data?.requests} />
);

function Clear({ bet, kind }: { bet: ListedBet; kind: "collect" | "write_off" }) {
  const limit = approvalLimit(bet.currency);
  const text = {
    collect: {
      label: "Record as collected",
      submit: "Record it",
      effect: "Record only what the merchant has confirmed that it collected from the player. No money moves here.",
      rule:
        bet.debt > limit
          ? `It is above ${money(limit, bet.currency)}, so a second person must approve any part of it.`
          : "",
      done: "is recorded as collected",
    },
    write_off: {
      label: "Write off",
      submit: "Ask to write it off",
      effect: "The player keeps this money. If the same bet pays again, it is held against that payment.",
      rule: "A second person must approve any write-off.",
      done: "is written off",
    },
  }[kind];
  return (
    <Change
      label={text.label}
      needs="operator"
      danger={kind === "write_off"}
      title={`${text.label}: the debt of ${bet.merchantUid} on bet ${bet.betId}`}
      submit={text.submit}
      send={async ({ entries, reason, key }) => {
        const amount = entries.within("amount", entries.amount("amount"), 1, bet.debt, (sum) =>
          money(sum, bet.currency),
        );
        const request = await post<StaffRequest>(url`/bets/${bet.betId}/debt`, { reason, key, kind, amount });
        return outcomeOf(request, `${money(amount, bet.currency)} ${text.done}.`);
      }}
    >
      <p>{text.effect} It cannot be undone.</p>
      <WaitingRequests id={bet.betId} />
      <AmountField
        label="Amount"
        name="amount"
        currency={bet.currency}
        initial={bet.debt}
        hint={`The debt is ${money(bet.debt, bet.currency)}. ${text.rule}`}
      />
    </Change>
  );
}
