import type { Tournament } from "../../generated/admin";
import { url } from "../api/client";
import { count } from "../format";
import { money } from "../money";
import { PromotionsPage } from "../promotions/page";
import { MerchantLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { CreateTournament } from "./create";
import { prizeTotal } from "./prizes";
import { TournamentStatus } from "./status";
import { scorings } from "./terms";

const columns: Column<Tournament>[] = [
  [
    "Tournament",
    (t) => (
      <>
        <a class="strong" href={url`#/tournaments/${t.tournamentId}`}>
          {t.name}
        </a>
        <small>{scorings[t.scoring]}</small>
      </>
    ),
    "prose",
  ],
  ["Merchant", (t) => <MerchantLink id={t.merchantId} />],
  ["Starts", (t) => <Time at={t.startsAt} />],
  ["Ends", (t) => <Time at={t.endsAt} />],
  ["Status", (t) => <TournamentStatus status={t.status} />],
  ["Entrants", (t) => count(t.entrants), "number"],
  ["Prizes", (t) => money(prizeTotal(t.prizes), t.currency), "number"],
];

export const TournamentsPage = () => (
  <PromotionsPage
    about="A tournament ranks one merchant's players for a time, and pays the best."
    actions={<CreateTournament />}
  >
    <Card>
      <Pages<Tournament> path="/tournaments" everySeconds={15}>
        {(all) => (
          <Table rows={all} rowKey={(t) => t.tournamentId} columns={columns} empty="There are no tournaments yet." />
        )}
      </Pages>
    </Card>
  </PromotionsPage>
);
