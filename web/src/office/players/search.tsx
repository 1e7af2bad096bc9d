import type { Match } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { param } from "../route";
import { MerchantLink, PlayerLink, RoundLink, TransferLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Page } from "../ui/parts";
import { Search } from "../ui/search";
import { type Column, Table } from "../ui/table";

export function PlayersPage() {
  const text = param("q");
  const columns: Column<Match>[] = [
    [
      "Player",
      (m) => (
        <strong>
          <PlayerLink uid={m.uid} name={m.merchantUid} />
        </strong>
      ),
      "prose",
    ],
    ["Nickname", (m) => <bdi>{m.nickname}</bdi>, "prose"],
    ["Merchant", (m) => <MerchantLink id={m.merchantId} />],
    ["Currency", (m) => m.currency],
    ["uid", (m) => m.uid],
  ];
  return (
    <Page title="Players" about="Find a player by any exact id. Of a transfer's, the start that pages show is enough.">
      <Search name="q" label="merchant_uid, uid, round or transfer" submit="Search" />
      <Card title={text ? "Matches" : "Newest players"}>
        <Loaded load={useLoad<Match[]>(url`/players?q=${text}`)}>
          {(matches) => (
            <Table
              rows={matches}
              empty={
                text
                  ? `Nothing has the id “${text}”. Only a transfer's may be cut short, and capitals count.`
                  : "No merchant has launched a player yet."
              }
              columns={text ? [...columns, ["Found by", (m) => foundBy(m, text)]] : columns}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function foundBy({ by, transferId }: Match, text: string) {
  if (by === "round") {
    return <RoundLink id={Number(text)} />;
  }
  return transferId ? (
    <>
      Transfer <TransferLink id={transferId} />
    </>
  ) : (
    by
  );
}
