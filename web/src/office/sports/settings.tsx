import type { Book, BookSettings } from "../../generated/admin";
import { changed, patch } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, CheckField, TextField } from "../form/fields";
import { duration } from "../format";
import { currencies, firstCurrency, money } from "../money";
import { Card, Facts } from "../ui/parts";

/** Limits are given in the first currency alone. */
export const scaledNote = () => (currencies.value.length > 1 ? "Each other currency has its own, by its scale." : "");

export const SettingsCard = ({ book: { settings, hasProvider } }: { book: Book }) => (
  <Card title="Settings" actions={<EditSettings settings={settings} />}>
    <Facts
      of={{
        "Liability limit": `${money(settings.liabilityLimit, firstCurrency.value)} for each outcome`,
        "Largest return": `${money(settings.maxReturn, firstCurrency.value)} for each bet`,
        "Live delay": duration(settings.liveDelaySeconds),
        "Ticket deadline": `${duration(settings.ticketDeadlineSeconds)}${hasProvider ? "" : ", but no provider is set up"}`,
        "Live results": settings.payLiveResults ? "Paid at once" : "Paid once they are confirmed",
      }}
    />
  </Card>
);

export function readLimit(entries: Entries, name: string, was: number): number {
  const limit = entries.amount(name);
  if (limit === 0 && was !== 0) {
    entries.warn(name, "zero does not mean no limit: every new bet would be refused");
  }
  return limit;
}

function read(entries: Entries, was: BookSettings): BookSettings {
  return {
    liabilityLimit: readLimit(entries, "liabilityLimit", was.liabilityLimit),
    maxReturn: entries.amount("maxReturn"),
    liveDelaySeconds: entries.whole("liveDelaySeconds"),
    ticketDeadlineSeconds: entries.whole("ticketDeadlineSeconds"),
    payLiveResults: entries.checked("payLiveResults"),
  };
}

const EditSettings = ({ settings }: { settings: BookSettings }) => (
  <Change
    label="Edit settings"
    needs="admin"
    title="The book's settings"
    submit="Save"
    send={async ({ entries, reason }) => {
      await patch("/sports", reason, changed(settings, read(entries, settings)));
      return "The settings are saved.";
    }}
  >
    <p>They apply to every merchant. Bets that are placed keep their terms.</p>
    <AmountField
      currency={firstCurrency.value}
      label="Liability limit"
      name="liabilityLimit"
      initial={settings.liabilityLimit}
      hint={`For each outcome whose market has no limit of its own. At 0, those take no bets. ${scaledNote()}`}
    />
    <AmountField
      currency={firstCurrency.value}
      label="Largest return"
      name="maxReturn"
      initial={settings.maxReturn}
      hint={`No bet returns more. ${scaledNote()}`}
    />
    <div class="pair">
      <TextField label="Live delay" name="liveDelaySeconds" unit="s" initial={settings.liveDelaySeconds} />
      <TextField
        label="Ticket deadline"
        name="ticketDeadlineSeconds"
        unit="s"
        initial={settings.ticketDeadlineSeconds}
      />
      <small>
        A live bet is checked again after the delay. A ticket that the provider has not decided by the deadline is
        cancelled.
      </small>
    </div>
    <CheckField
      label="Pay live results"
      name="payLiveResults"
      value="payLiveResults"
      initial={settings.payLiveResults}
      hint="Winners are paid sooner. If the confirmed result differs, those who have cashed out are left with a debt."
    />
  </Change>
);
