import { useEffect, useState } from "preact/hooks";
import { CashierScreen, MoneyNews } from "../../game/ui/Cashier";
import { Dialog } from "../../game/ui/Dialog";
import { type EntryNews, EntryScreens, LinkScreen } from "../../game/ui/Screens";
import { RealityCheck, SessionStrip } from "../../game/ui/Session";
import type { Bet } from "../../generated/player";
import { drop } from "../../shared/doubletap";
import type { Book } from "../book";
import type { TapGuard } from "../slip/guard";
import { useSportsWords } from "../text";
import { BetList } from "./BetList";
import { Dock } from "./Dock";
import { Events } from "./Events";
import { Header } from "./Header";
import { News, Warnings } from "./Notices";
import { RulesSheet } from "./RulesSheet";
import { SlipPanel } from "./SlipPanel";

interface Props {
  book: Book;
  onEntry: EntryNews;
  leave: () => void;
}

export function Page({ book, onEntry, leave }: Props) {
  const [words, wide, { slip, link, frozen, usable }] = [useSportsWords(), useWide(), book];
  const [sheet, setSheet] = useState<"slip" | "rules">();
  useGuard(slip.guard);
  const open = (name?: typeof sheet) => {
    slip.guard.raise(); // The slip's button comes up where the one that opens it was.
    setSheet(name);
  };
  const closeSlip = () => {
    slip.closeReceipt();
    setSheet(undefined);
  };
  const showBets = () => {
    closeSlip();
    book.show("bets");
  };
  const refill = (bet: Bet) => {
    slip.refill(bet);
    book.myBets.dismiss(bet);
    setSheet(wide ? undefined : "slip");
  };
  // A bet's fate is shown even if the slip was closed, or the page reloaded, while it was on its way.
  const { locked } = slip;
  const answer = slip.receipt.value ?? slip.refusal.value;
  useEffect(() => {
    if ((locked || answer) && !wide) {
      setSheet("slip");
    }
  }, [locked, answer]);

  const session = slip.refusal.value?.reason === "reality_check" && book.account.answer.value?.session;
  const panel = <SlipPanel book={book} done={closeSlip} showBets={showBets} refill={refill} />;
  return (
    <>
      <SessionStrip market={book.rules.market} totals={book.totals} />
      <div class="book" data-guarded={slip.guard.up.value} data-stale={!!book.staleSince.value}>
        <Header
          book={book}
          leave={leave}
          openRules={() => {
            void book.terms.read();
            open("rules");
          }}
        />
        <main>
          <div class="scroller" key={frozen || book.view.value === "bets"}>
            <Warnings book={book} />
            {frozen || book.view.value === "bets" ? <BetList book={book} refill={refill} /> : <Events book={book} />}
          </div>
          <News book={book} showBets={showBets} />
          {!wide && !frozen && <Dock slip={slip} open={() => open("slip")} />}
        </main>
        {wide && !frozen && (
          <aside aria-label={words.sports.slip}>
            <h2>{words.sports.slip}</h2>
            {panel}
          </aside>
        )}
      </div>
      {/* One dialog at a time, since the last to open would cover the others. */}
      {!usable ? (
        <LinkScreen link={link} leave={leave} />
      ) : session ? (
        <RealityCheck
          session={{ seconds: book.totals.seconds.value ?? session.seconds, net: session.net }}
          continuePlaying={() => slip.endRealityCheck(true)}
          openHistory={() => {
            slip.endRealityCheck(false);
            showBets();
          }}
          leave={leave}
        />
      ) : sheet === "rules" ? (
        <RulesSheet rules={book.rules} close={() => open()} />
      ) : (
        sheet === "slip" &&
        !wide &&
        !frozen && (
          <Dialog name="slip" kind="sheet" title={words.sports.slip} onClose={closeSlip}>
            {panel}
          </Dialog>
        )
      )}
      <MoneyNews cashier={book.cashier} />
      <EntryScreens news={onEntry} link={link}>
        {!frozen && <CashierScreen cashier={book.cashier} />}
      </EntryScreens>
    </>
  );
}

const roomForSlip = matchMedia("(min-width: 46rem) and (min-height: 30.01rem)");

function useWide() {
  const [wide, setWide] = useState(roomForSlip.matches);
  useEffect(() => {
    const follow = () => setWide(roomForSlip.matches);
    roomForSlip.addEventListener("change", follow);
    return () => roomForSlip.removeEventListener("change", follow);
  }, []);
  return wide;
}

/** Drops every click while the guard is up, in a dialog too. The top bar is spared: nothing in it moves or costs. */
function useGuard(guard: TapGuard) {
  useEffect(() => {
    const admit = (event: MouseEvent) =>
      (event.target instanceof Element && event.target.closest(".top")) || guard.admits() || drop(event);
    addEventListener("click", admit, { capture: true });
    return () => removeEventListener("click", admit, { capture: true });
  }, [guard]);
}
