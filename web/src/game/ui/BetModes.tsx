import { useState } from "preact/hooks";
import type { BetMode, RoundSummary } from "../../generated/player";
import type { Offer } from "../play/betmodes";
import type { SpinLoop } from "../play/spinloop";
import { spinTriggers } from "../play/spinrules";
import { useWords, type Words } from "../text";
import { Action, Dialog } from "./Dialog";
import { Picture } from "./Picture";

/** Names a past round's mode, and the bet that its prizes went by. */
export const modeLine = (words: Words, { mode = "", baseBet = 0 }: Pick<RoundSummary, "mode" | "baseBet">) =>
  `${words.modeName(mode)} · ${words.modes.baseBet} ${words.money(baseBet)}`;

/** The ante's switch, and the button that asks about buying. Neither places a bet. */
export function ModeButtons({ loop, openBuy }: { loop: SpinLoop; openBuy(): void }) {
  const [words, { antes, buys, ante }, locked] = [useWords(), loop.modes, !loop.canChangeBet.value];
  const shown = ante.value ?? antes.value.find(({ allowed }) => allowed) ?? antes.value[0];
  const prices = buys.value.map(({ price }) => price);
  if (!shown && prices.length === 0) {
    return null;
  }
  return (
    <div class="modes">
      {shown && (
        <button
          type="button"
          class="mode ante"
          role="switch"
          data-testid="ante"
          aria-checked={!!ante.value}
          aria-disabled={locked || !shown.allowed}
          onClick={() => loop.toggleAnte()}
        >
          <span class="mode-name">
            {antes.value.length > 1 ? words.modeName(shown.mode.name) : words.modes.ante} <i class="switch" />
          </span>{" "}
          <Price text={shown.allowed ? words.modes.perSpin(words.money(shown.price)) : words.modes.notAtThisBet} />
        </button>
      )}
      {prices.length > 0 && (
        <button
          type="button"
          class="mode buy"
          data-testid="buy"
          aria-haspopup="dialog"
          aria-disabled={locked}
          onClick={locked ? undefined : openBuy}
        >
          <FeaturePicture loop={loop} mode={buys.value[0]?.mode} />
          <span class="mode-name">{words.modes.buy}</span>{" "}
          <Price text={words.money(Math.min(...prices)) + (prices.length > 1 ? "+" : "")} />
        </button>
      )}
    </div>
  );
}

const Price = ({ text }: { text: string }) => (
  <b data-long={text.length > 9} style={{ "--characters": text.length }}>
    {text}
  </b>
);

/** Its offers are those of the moment when it opened, so a price cannot change under the player's finger. */
export function BuyDialog({ loop, close }: { loop: SpinLoop; close(): void }) {
  const [words, [offers]] = [useWords(), useState(loop.modes.buys.value)];
  const buy = (offer: Offer) => {
    loop.buy(offer);
    close();
  };
  return (
    <Dialog name="buy" kind="alert" title={words.modes.buyTitle} onClose={close}>
      <ul class="offers">
        {offers.map((offer) => (
          <li key={offer.mode.name}>
            <Terms loop={loop} offer={offer} named={offers.length > 1} />
            <Action
              label={words.modes.buyFor(words.money(offer.price))}
              disabled={!offer.allowed || !loop.canBuy}
              onClick={() => buy(offer)}
            />
          </li>
        ))}
      </ul>
      <p class="muted">{words.modes.mayWinLess}</p>
      <div class="actions">
        {/* It has the focus, so that a Space that was meant for Spin buys nothing. */}
        <Action label={words.modes.cancel} quiet autofocus onClick={close} />
      </div>
    </Dialog>
  );
}

/** The symbol that starts what a mode buys. */
function FeaturePicture({ loop, mode }: { loop: SpinLoop; mode?: BetMode }) {
  const { paytable } = loop.rules.value;
  const symbol = mode?.buys === "freeSpin" ? spinTriggers(paytable)[0] : paytable.feature?.holdAndWin?.symbol;
  return (
    <span class="feature-picture" aria-hidden="true">
      {symbol && <Picture theme={loop.stage.theme} symbol={symbol} />}
    </span>
  );
}

function Terms({ loop, offer, named }: { loop: SpinLoop; offer: Offer; named: boolean }) {
  const [words, { mode, baseBet }] = [useWords(), offer];
  const feature = mode.buys ?? "freeSpin";
  return (
    <>
      <FeaturePicture loop={loop} mode={mode} />
      <div>
        <h3>{words.modes.features[feature] + (named ? ` · ${words.modeName(mode.name)}` : "")}</h3>
        <p>
          {offer.allowed
            ? words.modes.terms(words.multiple(mode.cost), words.money(baseBet))
            : words.modes.upTo(words.money(Math.max(...mode.betLevels)))}
        </p>
      </div>
    </>
  );
}
