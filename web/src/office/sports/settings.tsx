import type { Book, BookSettings } from "../../generated/admin";
import { changed, patch } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { AmountField, CheckField, TextField } from "../form/fields";
import { duration, money } from "../format";
import { Card, Facts } from "../ui/parts";

export const largestLimit = 1e15;
const largestReturn = 1e12;

export const SettingsCard = ({ book: { settings, hasProvider } }: { book: Book }) => (
  <Card title="Settings" actions={<EditSettings settings={settings} />}>
    <Facts
      of={{
        "Liability limit": `${money(settings.liabilityLimit)} for each outcome`,
        "Largest return": `${money(settings.maxReturn)} for each bet`,
        "Live delay": duration(settings.liveDelaySeconds),
        "Ticket deadline": `${duration(settings.ticketDeadlineSeconds)}${hasProvider ? "" : ", but no provider is set up"}`,
        "Live results": settings.payLiveResults ? "Paid at once" : "Paid once they are confirmed",
      }}
    />
  </Card>
);

function read(entries: Entries): BookSettings {
  const seconds = (name: string, most: number) => entries.within(name, entries.whole(name), 1, most, String);
  return {
    liabilityLimit: entries.within("liabilityLimit", entries.amount("liabilityLimit"), 0, largestLimit, money),
    maxReturn: entries.within("maxReturn", entries.amount("maxReturn"), 1, largestReturn, money),
    liveDelaySeconds: seconds("liveDelaySeconds", 30),
    ticketDeadlineSeconds: seconds("ticketDeadlineSeconds", 300),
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
      await patch("/sports", reason, changed(settings, read(entries)));
      return "The settings are saved.";
    }}
  >
    <p>They apply to every merchant. Bets that are placed keep their terms.</p>
    <AmountField
      label="Liability limit"
      name="liabilityLimit"
      initial={settings.liabilityLimit}
      hint="For each outcome whose market has no limit of its own. At 0, those take no bets."
    />
    <AmountField label="Largest return" name="maxReturn" initial={settings.maxReturn} hint="No bet returns more." />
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
