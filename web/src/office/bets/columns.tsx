import type { ListedBet } from "../../generated/admin";
import { oddsText } from "../format";
import { money } from "../money";
import { BetLink, MerchantLink, PlayerLink } from "../ui/links";
import { Time } from "../ui/parts";
import type { Column } from "../ui/table";
import { BetStatus } from "./status";

export const betColumn: Column<Pick<ListedBet, "betId" | "placedAt">> = [
  "Bet",
  (bet) => (
    <>
      <strong>
        <BetLink id={bet.betId} />
      </strong>
      <small>
        <Time at={bet.placedAt} />
      </small>
    </>
  ),
];

export const playerColumn: Column<Pick<ListedBet, "uid" | "merchantUid" | "merchantId">> = [
  "Player",
  (bet) => (
    <>
      <PlayerLink uid={bet.uid} name={bet.merchantUid} />
      <small>
        <MerchantLink id={bet.merchantId} />
      </small>
    </>
  ),
  "prose",
];

export function Selections({ bet: { legs } }: { bet: ListedBet }) {
  const [leg] = legs;
  return leg && legs.length === 1 ? (
    <>
      {leg.names.outcome} at {oddsText(leg.odds)}
      <small>
        {leg.names.market} · {leg.names.event}
      </small>
    </>
  ) : (
    <>
      Accumulator of {legs.length}
      <small>{legs.map(({ names }) => names.outcome).join("; ")}</small>
    </>
  );
}

export const selectionColumn: Column<ListedBet> = ["On", (bet) => <Selections bet={bet} />, "prose"];

export const moneyColumns: Column<ListedBet>[] = [
  [
    "Status",
    (bet) => (
      <>
        <BetStatus bet={bet} />
        {bet.test && <small>Test bet</small>}
      </>
    ),
  ],
  ["Stake", (bet) => money(bet.stake, bet.currency), "number"],
  [
    "Return",
    (bet) => (
      <>
        {bet.result
          ? money(bet.returned, bet.currency)
          : bet.placement !== "rejected" && <span class="aside">Up to {money(bet.possibleReturn, bet.currency)}</span>}
        {bet.debt > 0 && <small class="loss">{money(bet.debt, bet.currency)} debt</small>}
      </>
    ),
    "number",
  ],
];
