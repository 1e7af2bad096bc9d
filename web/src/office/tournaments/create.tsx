import { useSignal } from "@preact/signals";
import type { Scoring, StaffRequest, TournamentPlan } from "../../generated/admin";
import { post } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, SelectField, TextField, TimeField } from "../form/fields";
import { approvalLimit, money } from "../money";
import { audienceHint, CurrencyField, GamesField, MerchantField, useAudience } from "../promotions/fields";
import { outcomeOf } from "../requests/summary";
import { BandFields, readBands } from "./bands";
import { scorings } from "./terms";

const usualGraceMinutes = 5;

function readScoring(entries: Entries): Partial<TournamentPlan> & Pick<TournamentPlan, "scoring"> {
  const scoring = entries.text("scoring") as Scoring;
  if (scoring === "events") {
    return { scoring, eventKind: entries.text("eventKind") };
  }
  const games = entries.all("games");
  if (games.length === 0) {
    entries.refuse("games", "choose at least one");
  }
  return {
    scoring,
    games,
    leastBet: entries.amount("leastBet"),
    graceSeconds: entries.minutes(entries.sentAs("graceSeconds", "grace")),
    rounds: scoring === "sum_of_multiples" ? entries.whole("rounds") : undefined,
  };
}

const readPlan = (entries: Entries): TournamentPlan => ({
  merchantId: entries.whole("merchant"),
  currency: entries.text("currency"),
  name: entries.text("name"),
  startsAt: entries.text("startsAt") ? entries.time("startsAt") : undefined,
  endsAt: entries.time("endsAt"),
  ...readScoring(entries),
  prizes: readBands(entries),
});

export const CreateTournament = () => (
  <Change
    label="New tournament"
    needs="operator"
    primary
    title="A new tournament"
    submit="Create the tournament"
    send={async ({ entries, reason, key }) =>
      outcomeOf(
        await post<StaffRequest>(entries.stopAtWarnings("/tournaments"), { reason, key, ...readPlan(entries) }),
        "The tournament is created.",
      )
    }
  >
    <PlanFields />
  </Change>
);

function PlanFields() {
  const audience = useAudience();
  const { currency } = audience;
  return (
    <>
      <div class="pair roomy">
        <MerchantField audience={audience} />
        <TextField label="Name" name="name" maxLength={64} placeholder="As players will see it" />
      </div>
      <CurrencyField audience={audience} hint={audienceHint} />
      <div class="pair roomy">
        <TimeField label="Starts (UTC)" name="startsAt" optional hint="Leave it empty to start at once." />
        <TimeField label="Ends (UTC)" name="endsAt" hint="Up to 93 days later." />
      </div>
      <ScoringFields currency={currency} />
      <BandFields key={currency} currency={currency} />
      <small>
        The terms cannot be changed afterwards. A second person must approve if the first prizes of this and the
        merchant's other recent tournaments come to more than {money(approvalLimit(currency), currency)}.
      </small>
    </>
  );
}

function ScoringFields({ currency }: { currency: string }) {
  const scoring = useSignal("best_multiple");
  return (
    <>
      <SelectField
        label="Scoring"
        name="scoring"
        options={Object.entries(scorings)}
        hint={scoring.value === "events" ? "Each event scores one." : "A multiple is a round's win over its bet."}
        onChange={(chosen) => {
          scoring.value = chosen;
        }}
      />
      {scoring.value === "sum_of_multiples" && (
        <TextField label="Rounds counted" name="rounds" unit="rounds" hint="Each player's first ones, up to 500." />
      )}
      {scoring.value === "events" ? (
        <TextField label="Kind of event" name="eventKind" maxLength={64} hint="Exactly as the merchant sends it." />
      ) : (
        <RoundFields currency={currency} />
      )}
    </>
  );
}

const RoundFields = ({ currency }: { currency: string }) => (
  <>
    <GamesField />
    <div class="pair">
      <AmountField label="Least bet" name="leastBet" currency={currency} optional placeholder="Any" />
      <TextField label="Grace" name="grace" unit="min" initial={usualGraceMinutes} />
      <small>A round that is open at the close has the grace in which to finish. After that it scores nothing.</small>
    </div>
  </>
);
