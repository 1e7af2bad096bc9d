import { useState } from "preact/hooks";
import type { Account, FreeGrant, FreeRoundsDetails, GameLevels, StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { SelectField, TextField } from "../form/fields";
import { count, counted, words } from "../format";
import { approvalLimit, money } from "../money";
import { OthersNotice } from "../requests/others";
import { outcomeOf } from "../requests/summary";
import { GameLink } from "../ui/links";
import { Loaded, Pages } from "../ui/loaded";
import { Badge, Notice, Time, type Tone } from "../ui/parts";
import { Table } from "../ui/table";

const freeRounds = (n: number) => counted(n, "free round");

export const GrantFreeRounds = ({ account }: { account: Account }) => (
  <Change
    label="Give free rounds"
    needs="operator"
    title={`Free rounds for ${account.merchantUid}`}
    submit="Give them"
    send={async ({ entries, reason, key }) => {
      if (!entries.has("bet")) {
        throw new Error("There is no game to give them in.");
      }
      const [rounds, days] = [entries.whole("rounds"), entries.whole("days")];
      const terms = { gameIds: [entries.text("gameIds")], bet: Number(entries.text("bet")), rounds, days };
      const request = await post<StaffRequest>(url`/players/${account.uid}/free_rounds`, { reason, key, ...terms });
      return outcomeOf(request, `The player has been given ${freeRounds(rounds)}.`);
    }}
  >
    <GrantFields account={account} />
  </Change>
);

function GrantFields({ account: { uid, currency } }: { account: Account }) {
  const [chosen, choose] = useState<string>();
  const requests = useLoad<Account>(url`/players/${uid}`, 3).data?.requests;
  return (
    <Loaded load={useLoad<GameLevels[]>(url`/players/${uid}/bet_levels`)}>
      {(games) => {
        const game = games.find(({ gameId }) => gameId === chosen) ?? games[0];
        return game ? (
          <>
            <OthersNotice requests={requests} />
            <SelectField label="Game" name="gameIds" options={games.map((g) => [g.gameId, g.name])} onChange={choose} />
            <SelectField label="Bet" name="bet" options={game.betLevels.map((b) => [String(b), money(b, currency)])} />
            <TextField
              label="How many"
              name="rounds"
              unit="rounds"
              hint={`If their bets add up to more than ${money(approvalLimit(currency), currency)} for one player in a day, a second person must approve.`}
            />
            <TextField label="They last for" name="days" unit="days" initial="7" />
          </>
        ) : (
          <Notice tone="wait">This player's market allows no bet in any listed game.</Notice>
        );
      }}
    </Loaded>
  );
}

const Games = ({ ids }: { ids: string[] }) =>
  ids.map((id) => (
    <p key={id}>
      <GameLink id={id} />
    </p>
  ));

export const freeRoundFacts = ({ gameIds, rounds, bet, days, currency }: FreeRoundsDetails) => ({
  Game: <Games ids={gameIds} />,
  Rounds: `${count(rounds)} at ${money(bet, currency)}`,
  "Their bets together": money(rounds * bet, currency),
  "They last for": counted(days, "day"),
});

const Cancel = ({ grant }: { grant: FreeGrant }) => (
  <Change
    label="Cancel"
    needs="operator"
    danger
    title={`Cancel grant ${grant.grantId}`}
    submit="Cancel the rounds"
    dismiss="Keep them"
    send={async ({ reason }) => {
      const { rounds, played } = await post<FreeGrant>(url`/free_rounds/${grant.grantId}/cancel`, { reason });
      return `The player has lost ${freeRounds(rounds - played)}.`;
    }}
  >
    <p>This takes the rounds that have not started. The player keeps every win, and an open round is still paid.</p>
  </Change>
);

const sources: Record<FreeGrant["source"], string> = { merchant: "Merchant", staff: "Staff", lucky_draw: "Lucky draw" };
const tones: Partial<Record<FreeGrant["status"], Tone>> = { scheduled: "wait", active: "good" };

export const FreeGrants = ({ account: { uid, currency } }: { account: Account }) => (
  <Pages<FreeGrant> path={url`/players/${uid}/free_rounds`}>
    {(grants) => (
      <Table
        rows={grants}
        rowKey={(g) => g.grantId}
        empty="This player has not been given free rounds."
        columns={[
          ["Grant", (g) => g.grantId],
          [
            "From",
            (g) => (
              <>
                {sources[g.source]} {g.grantKey && <code class="aside">{g.grantKey}</code>}
              </>
            ),
            "prose",
          ],
          ["Games", (g) => <Games ids={g.gameIds} />],
          ["Starts", (g) => <Time at={g.startsAt} />],
          ["Ends", (g) => <Time at={g.endsAt} />],
          ["Status", (g) => <Badge tone={tones[g.status] ?? "plain"}>{words(g.status)}</Badge>],
          ["Played", (g) => `${count(g.played)} of ${count(g.rounds)}`, "number"],
          ["Bet", (g) => money(g.bet, currency), "number"],
          ["Won", (g) => money(g.win, currency), "number"],
          ["Actions", (g) => g.left > 0 && <Cancel grant={g} />],
        ]}
      />
    )}
  </Pages>
);
