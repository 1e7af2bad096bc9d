import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Rules } from "../../generated/player";
import type { Cashier } from "../cashier";
import { startDemoAgain } from "../demo";
import type { Api } from "../net/api";
import type { Link } from "../net/link";
import type { SpinLoop } from "../play/spinloop";
import type { PromotionName, Promotions } from "../promo/promotions";
import { muted, toggleSound } from "../sound";
import { useWords } from "../text";
import { Banner } from "./Banner";
import { BuyDialog, ModeButtons } from "./BetModes";
import { Cabinet, shapeOf } from "./Cabinet";
import { CashierScreen, DepositButton, MoneyNews } from "./Cashier";
import { Controls, Jackpot, Status } from "./Controls";
import { DemoScreen, DemoStrip } from "./Demo";
import { FreeRoundsButton, FreeRoundsScreen } from "./FreeRounds";
import { HistorySheet } from "./HistorySheet";
import { IconButton } from "./Icon";
import { AutoplayDialog, BetDialog, LeaveDialog } from "./PlayDialogs";
import { AttemptChip } from "./promo/AttemptChip";
import { PrizeNews } from "./promo/PrizeNews";
import { PromoSheet } from "./promo/PromoSheet";
import { RulesSheet } from "./RulesSheet";
import { EntryScreens, LinkScreen, NoticeScreen, WalletDownScreen } from "./Screens";
import { SeedsSheet } from "./SeedsSheet";
import { RealityCheck, SessionStrip } from "./Session";

type Panel = "rules" | "history" | "seeds" | "bet" | "autoplay" | "buy" | "leave" | { promotion: PromotionName };

interface Props {
  rules: Rules;
  api: Api;
  link: Link;
  loop: SpinLoop;
  promotions: Promotions;
  cashier: Cashier;
  leave: () => void;
}

export function Game({ rules, api, link, loop, promotions, cashier, leave }: Props) {
  const [words, { stage }, notice] = [useWords(), loop, loop.notice.value];
  const [panel, setPanel] = useState<Panel>();
  const close = () => setPanel(undefined);
  const open = (name: Panel) => {
    loop.hold(); // Nothing spins behind a dialog.
    setPanel(name);
  };
  // The question was about a connection that has since come back, or been taken over.
  useEffect(() => setPanel((shown) => (shown === "leave" ? undefined : shown)), [link.state.value]);
  const showLevels = loop.bet.raised.value && loop.waitingFor.value === "bet" && !loop.free.chosen.value;
  useLayoutEffect(() => {
    if (showLevels) {
      loop.bet.raised.value = false;
      open("bet");
    }
  }, [showLevels]);
  const askToLeave = () => (loop.leavesRoundOpen ? open("leave") : leave());
  const again = () => startDemoAgain(rules.lang);
  const { withheld } = promotions;
  const [promotion] = promotions.offered;
  // So that the sheet does not open again by itself when a freeze is lifted.
  useEffect(() => setPanel((shown) => (withheld && typeof shown === "object" ? undefined : shown)), [withheld]);
  useLayoutEffect(() => {
    loop.free.withheld.value = withheld;
  }, [withheld]);
  const openPromotions = () => promotion && open({ promotion });
  const canAutoplay = () => loop.waitingFor.value === "bet" && !loop.rules.value.market.noAutoplay;
  useKeys({
    " ": () => loop.press(),
    arrowup: () => loop.changeBet(1),
    arrowdown: () => loop.changeBet(-1),
    a: () => (loop.autoplay.running.value ? loop.autoplay.stop() : canAutoplay() && open("autoplay")),
    b: () => loop.canChangeBet.value && open("bet"),
    t: () => loop.pace.toggleTurbo(),
    m: toggleSound,
    r: () => open("rules"),
    h: () => open("history"),
  });

  return (
    <>
      {rules.demo && <DemoStrip again={again} />}
      <SessionStrip market={loop.rules.value.market} totals={loop.totals} />
      <main
        class="game"
        data-free={stage.freeTotal.value > 0}
        data-modes={!!loop.rules.value.betModes?.length}
        style={{ ...shapeOf(stage), "--backdrop": `url("${stage.theme.backdrop}")` }}
      >
        <nav class="bar">
          <IconButton icon="leave" label={words.leave} onClick={askToLeave} />
          {promotion && <IconButton icon="trophy" label={words.promo.title} onClick={openPromotions} />}
          {!withheld && (
            <AttemptChip boards={promotions.boards} loop={loop} open={() => open({ promotion: "boards" })} />
          )}
          <span class="nickname">{rules.nickname}</span>
          {!withheld && <DepositButton cashier={cashier} />}
          {loop.seeds.offered.value && (
            <IconButton icon="shield" label={words.fair.title} onClick={() => open("seeds")} />
          )}
          <IconButton icon="rules" label={words.rules} onClick={() => open("rules")} />
          <IconButton icon="history" label={words.history} onClick={() => open("history")} />
          <IconButton
            icon={muted.value ? "muted" : "sound"}
            label={words.sound}
            pressed={!muted.value}
            onClick={toggleSound}
          />
        </nav>
        <header class="crest">
          <h1 class={stage.theme.logo ? "" : "gilded"}>
            {stage.theme.logo ? <img src={stage.theme.logo} alt={rules.name} /> : rules.name}
          </h1>
          {stage.theme.mascot && (
            <img
              class="mascot"
              src={stage.theme.mascot}
              alt=""
              data-cheering={!!stage.winning.value && stage.isAhead}
            />
          )}
          {!withheld && <FreeRoundsButton loop={loop} />}
          <Jackpot loop={loop} withheld={withheld} />
        </header>
        <div class="floor">
          <Cabinet stage={stage} />
        </div>
        <div class="ledge">
          <Status loop={loop} />
          {!loop.free.chosen.value && !withheld && <ModeButtons loop={loop} openBuy={() => open("buy")} />}
        </div>
        <Controls loop={loop} open={open} />
        <Banner stage={stage} />
      </main>
      <PrizeNews promotions={promotions} loop={loop} />
      <MoneyNews cashier={cashier} winOnItsWay={loop.winOnItsWay.value} />
      {/* Not over another panel, where it could give away what a lucky draw's wheel is about to show. */}
      {!panel && <FreeRoundsScreen loop={loop} />}
      {panel === "rules" && <RulesSheet loop={loop} openSeeds={() => open("seeds")} close={close} />}
      {panel === "history" && <HistorySheet {...{ api, link, close }} />}
      {panel === "seeds" && <SeedsSheet {...{ api, link, loop, close }} />}
      {panel === "bet" && <BetDialog loop={loop} close={close} />}
      {panel === "autoplay" && <AutoplayDialog loop={loop} close={close} />}
      {panel === "buy" && <BuyDialog loop={loop} close={close} />}
      {typeof panel === "object" && !withheld && (
        <PromoSheet first={panel.promotion} promotions={promotions} game={rules} close={close} />
      )}
      {notice?.session ? (
        <RealityCheck
          session={notice.session}
          continuePlaying={() => loop.continuePlaying()}
          openHistory={() => open("history")}
          leave={leave}
        />
      ) : rules.demo && notice?.reason === "insufficient_balance" && !notice.price ? (
        <DemoScreen name={notice.reason} again={again} dismiss={() => loop.dismiss()} leave={leave} />
      ) : (
        notice && (
          <NoticeScreen
            notice={notice}
            balance={loop.balance.value}
            dismiss={() => loop.dismiss()}
            cashier={withheld ? undefined : cashier}
            leave={leave}
          />
        )
      )}
      {/* One or the other, since the last to open would cover the first. */}
      {panel === "leave" ? (
        <LeaveDialog
          loop={loop}
          close={close}
          leave={() => {
            close();
            leave();
          }}
        />
      ) : rules.demo && link.state.value === "denied" ? (
        <DemoScreen name="denied" again={again} leave={leave} />
      ) : loop.waitsForWallet.value ? (
        <WalletDownScreen leave={askToLeave} />
      ) : (
        <LinkScreen link={link} leave={askToLeave} />
      )}
      <EntryScreens news={rules} link={link}>
        {!withheld && <CashierScreen cashier={cashier} />}
      </EntryScreens>
    </>
  );
}

/** Shortcuts, while no dialog is open. A key that is held down acts once, so it cannot bet again and again. */
function useKeys(actions: Record<string, () => void>) {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actions[event.key.toLowerCase()];
      // Space belongs to whichever other button the keyboard has been moved to.
      const onButton =
        event.key === " " && event.target instanceof Element && event.target.matches("button:not(.spin)");
      if (
        !action ||
        onButton ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        document.querySelector("dialog[open]")
      ) {
        return;
      }
      event.preventDefault();
      if (!event.repeat) {
        action();
      }
    };
    // A click leaves the focus where it is, so that Space still spins afterwards.
    const keepFocus = (event: Event) => {
      if (event.target instanceof Element && event.target.closest("main button")) {
        event.preventDefault();
        window.focus(); // A frame would otherwise not get the keys.
      }
    };
    const listening = new AbortController();
    addEventListener("keydown", listen, { signal: listening.signal });
    addEventListener("mousedown", keepFocus, { signal: listening.signal });
    return () => listening.abort();
  });
}
