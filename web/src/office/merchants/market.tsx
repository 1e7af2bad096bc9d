import type { Market, Merchant } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, CheckField, TextField } from "../form/fields";
import { count, money } from "../format";
import { Card, Facts } from "../ui/parts";

const defaultBreakMinutes = 30;

export function MarketCard({ merchant }: { merchant: Merchant }) {
  const { market } = merchant;
  return (
    <Card title="Market profile" actions={<EditMarket merchant={merchant} />}>
      <Facts
        of={{
          RTP: market.fixedRtp ? "Fixed only" : "As each game is set",
          "Time between spins": market.minSpinMs ? `At least ${count(market.minSpinMs)} ms` : "No limit",
          "Largest bet": market.maxBet ? money(market.maxBet) : "No limit",
          "Daily loss limit": market.dailyLossLimit ? money(market.dailyLossLimit) : "No limit",
          Autoplay: market.noAutoplay ? "Off" : "Allowed",
          "Turbo and tap-to-stop": market.noTurbo ? "Off" : "Allowed",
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
  noAutoplay: entries.checked("noAutoplay"),
  noTurbo: entries.checked("noTurbo"),
  sessionClock: entries.checked("sessionClock"),
  netPosition: entries.checked("netPosition"),
  minSpinMs: entries.whole("minSpinMs"),
  realityCheckMinutes: entries.whole("realityCheckMinutes"),
  breakMinutes: entries.whole("breakMinutes"),
  maxBet: entries.amount("maxBet"),
  dailyLossLimit: entries.amount("dailyLossLimit"),
});

const EditMarket = ({ merchant: { id, name, market } }: { merchant: Merchant }) => (
  <Change
    label="Edit market"
    needs="admin"
    title={`The market profile of ${name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      await patch(
        entries.stopAtWarnings(url`/merchants/${id}`),
        reason,
        changed({ market }, { market: read(entries) }),
      );
      return "The market profile is saved.";
    }}
  >
    <div class="pair">
      <CheckField label="Require fixed RTP" name="fixedRtp" initial={market.fixedRtp} />
      <CheckField label="Turn autoplay off" name="noAutoplay" initial={market.noAutoplay} />
      <CheckField label="Turn turbo and tap-to-stop off" name="noTurbo" initial={market.noTurbo} />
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
        optional
        placeholder="No limit"
        initial={market.maxBet || undefined}
      />
      <AmountField
        label="Daily loss limit"
        name="dailyLossLimit"
        optional
        placeholder="No limit"
        initial={market.dailyLossLimit || undefined}
      />
    </div>
  </Change>
);
