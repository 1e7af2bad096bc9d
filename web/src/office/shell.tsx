import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Me, Merchant, Overview, Role, Version } from "../generated/admin";
import icon from "../shared/icon.svg";
import { hasRole } from "./api/client";
import { type Load, useLoad } from "./api/load";
import { BetPage } from "./bets/bet";
import { DebtsPage } from "./bets/debts";
import { LateBetsPage } from "./bets/late";
import { BetsPage } from "./bets/list";
import { BoardsPage } from "./boards/page";
import { CampaignPage } from "./campaigns/campaign";
import { EditCampaignPage, NewCampaignPage } from "./campaigns/editor/page";
import { CampaignsPage } from "./campaigns/list";
import { StuckAwardsPage } from "./campaigns/stuck";
import { CurrenciesPage } from "./currencies/page";
import { GamePage } from "./games/game";
import { GamesPage } from "./games/list";
import { InvoicePage } from "./invoices/invoice";
import { MonthEndPage } from "./invoices/monthend";
import { LogPage } from "./log/page";
import { MerchantsPage } from "./merchants/list";
import { MerchantPage } from "./merchants/merchant";
import { OverviewPage } from "./overview";
import { PlayerPage } from "./players/player";
import { RoundPage } from "./players/round";
import { PlayersPage } from "./players/search";
import { promotions } from "./promotions/page";
import { RequestsPage } from "./requests/list";
import { RequestPage } from "./requests/request";
import { route } from "./route";
import { BookPage } from "./sports/book";
import { EventPage } from "./sports/event";
import { EventsPage } from "./sports/events";
import { sportsParts } from "./sports/page";
import { logOut, useCurrentMember } from "./staff/current";
import { FactorPage } from "./staff/factor";
import { StaffPage } from "./staff/list";
import { PasswordPage } from "./staff/password";
import { TournamentsPage } from "./tournaments/list";
import { TournamentPage } from "./tournaments/tournament";
import { TransfersPage } from "./transfers/list";
import { TransferPage } from "./transfers/transfer";
import { DialogHost } from "./ui/dialog";
import { Merchants } from "./ui/links";
import { Page } from "./ui/parts";
import { Toast } from "./ui/toast";

const sections: [path: string, name: string, needs: Role, icon: string][] = [
  ["", "Overview", "viewer", "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z"],
  ["games", "Games", "viewer", "M3 6h18v12H3zM9 6v12M15 6v12"],
  ["sports", "Sports", "viewer", "M6 21V4M6 4h13l-3 4.5 3 4.5H6"],
  [
    "tournaments",
    "Promotions",
    "viewer",
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8",
  ],
  ["requests", "Requests", "viewer", "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M8 12.5l3 3 5-6"],
  ["players", "Players", "viewer", "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 20c1.5-6 13.5-6 15 0"],
  ["transfers", "Transfers", "viewer", "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4"],
  ["merchants", "Merchants", "viewer", "M3 10l2-6h14l2 6zM5 10v10h14V10M10 20v-5h4v5"],
  ["currencies", "Currencies", "viewer", "M3 6h18v12H3zM12 15a3 3 0 1 0 0-6 3 3 0 0 0 0 6M6.5 12h.01M17.5 12h.01"],
  ["staff", "Staff", "admin", "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z"],
  ["log", "Audit log", "viewer", "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3"],
];

export function Shell({ member }: { member: Me }) {
  const overview = useLoad<Overview>("/overview", 15);
  const merchants = useLoad<Merchant[]>("/merchants", 15);
  useCurrentMember();
  const main = useRef<HTMLElement>(null);
  const place = route.value.parts.slice(0, 2).join("/");
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);
  return (
    <Merchants.Provider value={merchants}>
      <div class="shell">
        <Sidebar member={member} overview={overview.data} />
        <main key={place} ref={main} tabIndex={-1}>
          <Content member={member} overview={overview} />
        </main>
      </div>
      <DialogHost />
      <Toast />
    </Merchants.Provider>
  );
}

/** The entry of the sidebar under which a section's pages belong. */
function entryOf(section: string): string {
  if (Object.hasOwn(promotions, section)) {
    return "tournaments";
  }
  if (section === "invoices") {
    return "merchants";
  }
  if (Object.hasOwn(sportsParts, section)) {
    return "sports";
  }
  return section === "rounds" ? "players" : section;
}

function Sidebar({ member, overview }: { member: Me; overview?: Overview }) {
  const current = entryOf(route.value.parts[0] ?? "");
  const waiting: Partial<Record<string, number>> = {
    requests: overview?.waitingRequests,
    sports: overview && overview.lateBets + overview.betDebts + overview.producersDown + overview.disputedMarkets,
    tournaments: overview?.stuckAwards,
    transfers: overview?.stuckTransfers,
  };
  const allWaiting = Object.values(waiting).reduce((sum: number, n = 0) => sum + n, 0);
  const unfolded = useSignal(false);
  const menuButton = useRef<HTMLButtonElement>(null);
  function foldIf(wanted: unknown, focus: HTMLElement | null) {
    if (unfolded.value && wanted) {
      unfolded.value = false;
      focus?.focus({ preventScroll: true });
    }
  }
  return (
    <header
      class="sidebar"
      onClickCapture={({ target }) =>
        foldIf(target instanceof Element && target.closest("a"), document.querySelector("main"))
      }
      onKeyDownCapture={({ key }) => foldIf(key === "Escape", menuButton.current)}
    >
      <p class="brand">
        <img src={icon} alt="" width="24" height="24" /> slotd <span>back office</span>
      </p>
      <button
        type="button"
        class="menu"
        ref={menuButton}
        aria-expanded={unfolded.value}
        onClick={() => {
          unfolded.value = !unfolded.value;
        }}
      >
        Menu {allWaiting > 0 && <span class="count">{allWaiting}</span>}
      </button>
      <nav aria-label="Sections">
        {sections
          .filter(([, , needs]) => hasRole(needs))
          .map(([path, name, , drawing]) => (
            <a key={path} href={`#/${path}`} aria-current={path === current}>
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={drawing} />
              </svg>
              {name}
              {!!waiting[path] && <span class="count">{waiting[path]}</span>}
            </a>
          ))}
      </nav>
      <div class="member">
        <p>
          <strong>{member.name}</strong> · {member.role}
        </p>
        {!member.singleSignOn && (
          <>
            <a href="#/password">Password</a>
            <a href="#/factor">Second factor</a>
          </>
        )}
        <button type="button" class="link" onClick={logOut}>
          Log out
        </button>
        <p>All times are UTC.</p>
        <VersionLine />
      </div>
    </header>
  );
}

function VersionLine() {
  const version = useLoad<Version>("/version", 60).data;
  if (!version) {
    return null;
  }
  const { release, commit, dirty, schema, formats } = version;
  return (
    <p class="version">
      slotd {release}, commit <span title={commit}>{commit.slice(0, 12)}</span>
      {dirty && " with changes"}, schema&nbsp;{schema}, game format&nbsp;{formats.game}, fair scheme&nbsp;
      {formats.provablyFair}
    </p>
  );
}

function OneCampaign({ id, part }: { id: string; part: string }) {
  if (id === "new") {
    return <NewCampaignPage />;
  }
  return part === "edit" ? <EditCampaignPage id={id} /> : <CampaignPage id={id} tab={part} />;
}

function Content({ member, overview }: { member: Me; overview: Load<Overview> }) {
  const [section, id = "", part] = route.value.parts;
  switch (section) {
    case "":
      return <OverviewPage load={overview} />;
    case "games":
      return id ? <GamePage id={id} merchant={part ?? "0"} /> : <GamesPage />;
    case "sports":
      return <BookPage />;
    case "events":
      return id ? <EventPage id={id} tab={part ?? "markets"} /> : <EventsPage />;
    case "bets":
      return id ? <BetPage id={id} /> : <BetsPage />;
    case "late_bets":
      return <LateBetsPage />;
    case "debts":
      return <DebtsPage />;
    case "tournaments":
      return id ? <TournamentPage id={id} /> : <TournamentsPage />;
    case "boards":
      return <BoardsPage id={id} />;
    case "campaigns":
      return id ? <OneCampaign id={id} part={part ?? "stock"} /> : <CampaignsPage />;
    case "awards":
      return <StuckAwardsPage />;
    case "requests":
      return id ? <RequestPage id={id} /> : <RequestsPage />;
    case "players":
      return id ? <PlayerPage id={id} tab={part ?? "sessions"} /> : <PlayersPage />;
    case "rounds":
      return id ? <RoundPage id={id} /> : <PlayersPage />;
    case "transfers":
      return id ? <TransferPage id={id} /> : <TransfersPage />;
    case "merchants":
      return id ? <MerchantPage id={id} tab={part ?? "terms"} /> : <MerchantsPage />;
    case "invoices":
      return id ? <InvoicePage merchant={id} month={part ?? ""} /> : <MonthEndPage />;
    case "currencies":
      return <CurrenciesPage />;
    case "staff":
      return <StaffPage />;
    case "password":
      return <PasswordPage />;
    case "factor":
      return <FactorPage member={member} />;
    case "log":
      return <LogPage />;
    default:
      return <Page title="No such page" up={["Overview", "#/"]} />;
  }
}
