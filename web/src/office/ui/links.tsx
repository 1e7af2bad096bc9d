import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { Merchant } from "../../generated/admin";
import { url } from "../api/client";
import type { Load } from "../api/load";
import { refresh } from "../api/refresh";
import { shortId } from "../transfers/calls";
import { Badge } from "./parts";

/** Nearly every page names merchants, so they are read once for all. */
export const Merchants = createContext<Load<Merchant[]>>({});

export const useMerchant = (id: number) => useContext(Merchants).data?.find((merchant) => merchant.id === id);

/** Whether a merchant's new sessions leave the money with it. */
export const useIsSeamless = (merchant: number) => useMerchant(merchant)?.walletKind === "seamless";

const sought = new Set<number>();

/** A merchant that is newer than the list has the list read again, once. */
export function useMerchantName(id: number): string {
  const merchants = useContext(Merchants).data;
  const name = merchants?.find((merchant) => merchant.id === id)?.name;
  const isNew = !!merchants && name === undefined;
  useEffect(() => {
    if (isNew && !sought.has(id)) {
      sought.add(id);
      refresh();
    }
  }, [id, isNew]);
  return name ?? `Merchant ${id}`;
}

/** Marks whatever belongs to a test merchant. */
export const TestBadge = ({ merchant }: { merchant: number }) =>
  useMerchant(merchant)?.test ? (
    <>
      {" "}
      <Badge tone="wait">Test</Badge>
    </>
  ) : null;

/** A merchant's name where there is no room for a badge, as in a list to choose from. */
export const markedName = ({ name, test }: Merchant) => (test ? `${name} (test)` : name);

export const MerchantLink = ({ id }: { id: number }) => (
  <>
    <a href={url`#/merchants/${id}`}>{useMerchantName(id)}</a>
    <TestBadge merchant={id} />
  </>
);

export const BoardsLink = ({ merchant, currency }: { merchant: number; currency?: string }) => (
  <>
    <a href={currency ? url`#/boards/${merchant}?currency=${currency}` : url`#/boards/${merchant}`}>
      Boards of {useMerchantName(merchant)}
      {currency && ` in ${currency}`}
    </a>
    <TestBadge merchant={merchant} />
  </>
);

export const CampaignLink = ({ id }: { id: number }) => <a href={url`#/campaigns/${id}`}>Campaign {id}</a>;

export const PlayerLink = ({ uid, name }: { uid: number; name?: string }) => (
  <a href={url`#/players/${uid}`}>{name ?? `Player ${uid}`}</a>
);

/** The book is launched like a game, but has a section of its own. */
export const GameLink = ({ id, merchant = 0 }: { id: string; merchant?: number }) => (
  <a href={id === "sports" ? "#/sports" : url`#/games/${id}/${merchant}`}>{id}</a>
);

export const EventLink = ({ id, market, name }: { id: number; market?: number; name?: string }) => (
  <a href={market ? url`#/events/${id}?market=${market}` : url`#/events/${id}`}>{name ?? `Event ${id}`}</a>
);

export const BetLink = ({ id }: { id: number }) => <a href={url`#/bets/${id}`}>Bet {id}</a>;

export const MessageLink = ({ id }: { id: number }) => (
  <a href={url`/api/messages/${id}`} download>
    Message {id} ↓
  </a>
);

export const RequestLink = ({ id }: { id: number }) => <a href={url`#/requests/${id}`}>Request {id}</a>;

export const RoundLink = ({ id }: { id: number }) => <a href={url`#/rounds/${id}`}>Round {id}</a>;

export const TransferLink = ({ id }: { id: string }) => (
  <a href={url`#/transfers/${id}`} title={id}>
    <code>{shortId(id)}</code>
  </a>
);

export const TournamentLink = ({ id, name }: { id: number; name?: string }) => (
  <a href={url`#/tournaments/${id}`}>{name ?? `Tournament ${id}`}</a>
);

export const LogLink = ({ target }: { target: string }) => (
  <a class="button" href={url`#/log?target=${target}`}>
    Audit log
  </a>
);
