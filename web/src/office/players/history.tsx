import type { Account, Entry, RoundStatus, RoundSummary, Session } from "../../generated/admin";
import { url } from "../api/client";
import { count, words } from "../format";
import { money, signedMoney } from "../money";
import { amountOf, isFinished, kindOf, kinds, TransferStatus } from "../transfers/status";
import { GameLink, RoundLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Badge, Time, type Tone } from "../ui/parts";
import { Table } from "../ui/table";

const sessionStates: Record<Session["status"], [Tone, string]> = {
  pending: ["wait", "Depositing"],
  credited: ["good", "Playing"],
  cashing_out: ["wait", "Cashing out"],
  cashed_out: ["plain", "Cashed out"],
  failed: ["bad", "Failed"],
};

/** A seamless session has no money to cash out. */
const seamlessStates: Partial<Record<Session["status"], string>> = { cashing_out: "Ending", cashed_out: "Ended" };

function SessionBadge({ session: { status, seamless } }: { session: Session }) {
  const [tone, text] = sessionStates[status];
  return <Badge tone={tone}>{(seamless && seamlessStates[status]) || text}</Badge>;
}

export const RoundBadge = ({ status }: { status: RoundStatus }) => (
  <Badge tone={status === "open" ? "wait" : "plain"}>{words(status)}</Badge>
);

export const Sessions = ({ account }: { account: Account }) => (
  <Pages<Session> path={url`/players/${account.uid}/sessions`}>
    {(sessions) => (
      <Table
        rows={sessions}
        rowKey={(s) => s.sessionId}
        empty="This player has not entered a game yet."
        columns={[
          ["Session", (s) => s.sessionId],
          ["Began", (s) => <Time at={s.createdAt} />],
          ["Game", (s) => s.gameId && <GameLink id={s.gameId} merchant={account.merchantId} />],
          [
            "Status",
            (s) => (
              <>
                <SessionBadge session={s} /> {words(s.reason)}
              </>
            ),
          ],
          [
            "Transfers",
            (s) => (
              <>
                {s.seamless && (
                  <p>
                    Seamless: <a href={url`#/players/${account.uid}/rounds`}>each round</a> has its calls
                  </p>
                )}
                <Transfers of={s} currency={account.currency} />
              </>
            ),
          ],
        ]}
      />
    )}
  </Pages>
);

function Transfers({ of: session, currency }: { of: Session; currency: string }) {
  const order = Object.keys(kinds);
  return session.transfers
    .toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || (a.topUp ?? 0) - (b.topUp ?? 0))
    .map((t) => (
      <p key={t.id}>
        <a href={url`#/transfers/${t.id}`}>{kindOf(t)}</a> {amountOf({ ...t, currency })}{" "}
        {(t.disputed || !isFinished(t)) && <TransferStatus kind={t.kind} status={t.status} disputed={t.disputed} />}
      </p>
    ));
}

/** The subjects whose names do not read well as words. */
const subjects: Partial<Record<string, string>> = {
  correction_in: "Correction after a restore",
  correction_out: "Correction after a restore",
  delayed_top_up: "Top-up that waited for room",
  draw_award: "Lucky-draw award",
  sports_release: "Sports stake given back",
  sports_reversal: "Sports return reversed",
  sports_recovery: "Sports debt recovered",
};

export const Statement = ({ account }: { account: Account }) => (
  <Pages<Entry> path={url`/players/${account.uid}/statement`}>
    {(entries) => (
      <Table
        rows={entries}
        empty="No money has moved yet."
        columns={[
          ["When", (e) => <Time at={e.at} />],
          ["Subject", (e) => subjects[e.subject] ?? words(e.subject)],
          ["Round", (e) => e.roundId && <RoundLink id={e.roundId} />],
          [
            "Amount",
            (e) => <span class={e.amount > 0 ? "gain" : undefined}>{signedMoney(e.amount, account.currency)}</span>,
            "number",
          ],
          ["Balance", (e) => (e.seamless ? "At the merchant" : money(e.balanceAfter, account.currency)), "number"],
        ]}
      />
    )}
  </Pages>
);

export const Rounds = ({ account }: { account: Account }) => (
  <Pages<RoundSummary> path={url`/players/${account.uid}/rounds`}>
    {(rounds) => (
      <Table
        rows={rounds}
        rowKey={(r) => r.roundId}
        empty="This player has not played a round yet."
        columns={[
          ["Round", (r) => <RoundLink id={r.roundId} />],
          ["When", (r) => <Time at={r.at} />],
          ["Game", (r) => r.gameId],
          ["Status", (r) => <RoundBadge status={r.status} />],
          [
            "Bet",
            (r) => (
              <>
                {(r.grantId ? "Free, " : "") + money(r.bet, account.currency)}
                {r.baseBet && <small>{`${r.mode} at ${money(r.baseBet, account.currency)}`}</small>}
              </>
            ),
            "number",
          ],
          [
            "Paid",
            (r) => <span class={r.win > 0 ? "gain" : undefined}>{money(r.win, account.currency)}</span>,
            "number",
          ],
        ]}
      />
    )}
  </Pages>
);

export const GameTotals = ({ account }: { account: Account }) => (
  <Table
    rows={account.games}
    empty="This player has not finished a round yet."
    columns={[
      ["Game", (g) => <GameLink id={g.gameId} merchant={account.merchantId} />],
      ["Last played", (g) => g.lastPlayedAt && <Time at={g.lastPlayedAt} />],
      ["Rounds", (g) => count(g.rounds), "number"],
      ["Bets", (g) => money(g.bets, account.currency), "number"],
      ["Wins", (g) => money(g.wins, account.currency), "number"],
    ]}
  />
);
