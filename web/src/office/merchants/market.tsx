import type { Market, Merchant, OtherCurrency } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, CheckField, TextField } from "../form/fields";
import { count } from "../format";
import { totals } from "../money";
import { Card, Facts } from "../ui/parts";
import { LimitFields, presentOthers, readLimits } from "./currencies";

const defaultBreakMinutes = 30;

export function MarketCard({ merchant }: { merchant: Merchant }) {
  const { market } = merchant;
  const limits = (name: "maxBet" | "dailyLossLimit") =>
    totals(
      [{ ...market, code: merchant.currency }, ...merchant.otherCurrencies]
        .map((limited) => ({ currency: limited.code, amount: limited[name] ?? 0 }))
        .filter(({ amount }) => amount > 0),
    ) || "No limit";
  return (
    <Card title="Market profile" actions={<EditMarket merchant={merchant} />}>
      <Facts
        of={{
          RTP: market.fixedRtp ? "Fixed only" : "As each game is set",
          "Provably fair": market.provablyFair ? "On" : "Off",
          "Time between spins": market.minSpinMs ? `At least ${count(market.minSpinMs)} ms` : "No limit",
          "Largest bet": limits("maxBet"),
          "Daily loss limit": limits("dailyLossLimit"),
          Autoplay: market.noAutoplay ? "Off" : "Allowed",
          "Turbo and tap-to-stop": market.noTurbo ? "Off" : "Allowed",
          "Buying a feature": market.noFeatureBuy ? "Off" : "Allowed",
          "Ante bets": market.noAnte ? "Off" : "Allowed",
          "Session clock": market.sessionClock ? "Shown" : "Not shown",
          "Net position": market.netPosition ? "Shown" : "Not shown",
          "Reality check": market.realityCheckMinutes ? `Every ${market.realityCheckMinutes} min` : "None",
          "Clock, net and check start again": `After ${market.breakMinutes || defaultBreakMinutes} min away`,
        }}
      />
    </Card>
  );
}

const read = (entries: Entries): Market => ({
  fixedRtp: entries.checked("fixedRtp"),
  provablyFair: entries.checked("provablyFair"),
  noAutoplay: entries.checked("noAutoplay"),
  noTurbo: entries.checked("noTurbo"),
  noFeatureBuy: entries.checked("noFeatureBuy"),
  noAnte: entries.checked("noAnte"),
  sessionClock: entries.checked("sessionClock"),
  netPosition: entries.checked("netPosition"),
  minSpinMs: entries.whole("minSpinMs"),
  realityCheckMinutes: entries.whole("realityCheckMinutes"),
  breakMinutes: entries.whole("breakMinutes"),
  maxBet: entries.amount("maxBet"),
  dailyLossLimit: entries.amount("dailyLossLimit"),
});

/** The other currencies with the limits that were changed here, or nothing if none was. */
async function readOthers(entries: Entries, id: number, shown: OtherCurrency[]) {
  const edited = shown.filter(
    (was, index) => Object.keys(changed(was, readLimits(entries, was.code, index))).length > 0,
  );
  if (edited.length === 0) {
    return {};
  }
  const otherCurrencies = (await presentOthers(id)).map((other, index) =>
    edited.some(({ code }) => code === other.code) ? readLimits(entries, other.code, index) : other,
  );
  return { otherCurrencies };
}

const EditMarket = ({ merchant: { id, name, currency, market, otherCurrencies } }: { merchant: Merchant }) => (
  <Change
    label="Edit market"
    needs="admin"
    title={`The market profile of ${name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      await patch(entries.stopAtWarnings(url`/merchants/${id}`), reason, {
        ...changed({ market }, { market: read(entries) }),
        ...(await readOthers(entries, id, otherCurrencies)),
      });
      return "The market profile is saved.";
    }}
  >
    <div class="pair">
      <CheckField label="Require fixed RTP" name="fixedRtp" initial={market.fixedRtp} />
      <CheckField
        label="Provably fair"
        hint="Needs fixed RTP. It publishes the games’ strips, for good."
        name="provablyFair"
        initial={market.provablyFair}
      />
      <CheckField label="Turn autoplay off" name="noAutoplay" initial={market.noAutoplay} />
      <CheckField label="Turn turbo and tap-to-stop off" name="noTurbo" initial={market.noTurbo} />
      <CheckField label="Turn buying a feature off" name="noFeatureBuy" initial={market.noFeatureBuy} />
      <CheckField label="Turn ante bets off" name="noAnte" initial={market.noAnte} />
      <CheckField label="Show a session clock" name="sessionClock" initial={market.sessionClock} />
      <CheckField label="Show the net position" name="netPosition" initial={market.netPosition} />
    </div>
    <div class="pair">
      <TextField
        label="Time between spins"
        name="minSpinMs"
        unit="ms"
        optional
        placeholder="No limit"
        initial={market.minSpinMs || ""}
      />
      <TextField
        label="Reality check every"
        name="realityCheckMinutes"
        unit="min"
        optional
        placeholder="None"
        initial={market.realityCheckMinutes || ""}
      />
    </div>
    <TextField
      label="Clock, net and check start again after a break of"
      name="breakMinutes"
      unit="min"
      optional
      placeholder={`${defaultBreakMinutes}`}
      initial={market.breakMinutes || ""}
    />
    <div class="pair">
      <AmountField
        label="Largest bet"
        name="maxBet"
        currency={currency}
        optional
        placeholder="No limit"
        initial={market.maxBet || undefined}
      />
      <AmountField
        label="Daily loss limit"
        name="dailyLossLimit"
        currency={currency}
        optional
        placeholder="No limit"
        initial={market.dailyLossLimit || undefined}
      />
    </div>
    {otherCurrencies.map((other) => (
      <LimitFields key={other.code} of={other} />
    ))}
  </Change>
);
