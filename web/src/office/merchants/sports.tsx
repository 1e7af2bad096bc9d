import type { Book, Merchant, SportsTerms, WalletKind } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { CheckField, SelectField } from "../form/fields";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Facts, Notice } from "../ui/parts";

const deciders: Record<SportsTerms["acceptance"], string> = { local: "slotd", provider: "The provider, by a ticket" };
const policiesOf = (walletKind: WalletKind): Record<SportsTerms["debtPolicy"], string> => ({
  review: "Left to staff",
  recover: walletKind === "seamless" ? "Taken from later returns" : "Taken from later returns and deposits",
});

export function SportsCard({ merchant }: { merchant: Merchant }) {
  const load = useLoad<SportsTerms>(url`/merchants/${merchant.id}/sports`, 15);
  const noProvider = useLoad<Book>("/sports").data?.hasProvider === false;
  return (
    <Card
      title="Sports"
      actions={load.data && <EditTerms merchant={merchant} terms={load.data} noProvider={noProvider} />}
    >
      <Loaded load={load}>
        {(terms) => (
          <>
            {noProvider && terms.acceptance === "provider" && (
              <Notice tone="bad">
                No provider is set up, so every new bet is refused. Set <code>SLOTD_SPORTS_TICKET_URL</code>, or have
                slotd accept the bets.
              </Notice>
            )}
            <Facts
              of={{
                "The book": <Badge tone={terms.enabled ? "good" : "plain"}>{terms.enabled ? "On" : "Off"}</Badge>,
                "Bets accepted by": deciders[terms.acceptance],
                Debts: policiesOf(merchant.walletKind)[terms.debtPolicy],
              }}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}

interface Props {
  merchant: Merchant;
  terms: SportsTerms;
  noProvider: boolean;
}

const EditTerms = ({ merchant: { id, name, walletKind }, terms, noProvider }: Props) => (
  <Change
    label="Edit sports"
    needs="admin"
    title={`The sports terms of ${name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      const acceptance = entries.text("acceptance");
      if (noProvider && acceptance === "provider" && terms.acceptance !== "provider") {
        entries.refuse("acceptance", "no provider is set up, so every bet would be refused");
      }
      const after = { enabled: entries.checked("enabled"), acceptance, debtPolicy: entries.text("debtPolicy") };
      await patch(url`/merchants/${id}/sports`, reason, changed(terms, after));
      return "The sports terms are saved.";
    }}
  >
    <CheckField
      label="Its players can bet on sports"
      name="enabled"
      value="enabled"
      initial={terms.enabled}
      hint="Bets that are placed settle either way."
    />
    <SelectField
      label="Bets accepted by"
      name="acceptance"
      initial={terms.acceptance}
      options={Object.entries(deciders)}
      hint={noProvider ? "No provider is set up." : "A bet that is pending stays with whoever has it."}
    />
    <SelectField
      label="Debts"
      name="debtPolicy"
      initial={terms.debtPolicy}
      options={Object.entries(policiesOf(walletKind))}
      hint="A debt is what a correction could not take back from a wallet. Staff can always record one as collected, or write it off."
    />
  </Change>
);
