import type { BillingTerms, Invoice, InvoiceSection } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { rate } from "../format";
import { useMerchantName } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Facts, Notice, Page, Time } from "../ui/parts";
import { CloseMonth, Correct } from "./actions";
import { GamesTable } from "./revenue";
import { borneBy, steps } from "./steps";
import { Sums } from "./sums";
import { bearers, capOf, costs, moneyIn, monthName } from "./words";

export function InvoicePage({ merchant, month }: { merchant: string; month: string }) {
  const path = url`/merchants/${merchant}/invoices/${month}`;
  const load = useLoad<Invoice>(path, 30);
  const invoice = load.data;
  return (
    <Page
      title={invoice?.closedAt ? `Invoice ${invoice.number}` : `Preview of ${monthName(month)}`}
      up={[useMerchantName(Number(merchant)), url`#/merchants/${merchant}/invoices`]}
      actions={
        invoice && (
          <>
            <button type="button" onClick={() => print()}>
              Print
            </button>
            <a class="button" href={`/api${path}/csv`} download>
              CSV
            </a>
            {invoice.closedAt ? <Correct invoice={invoice} /> : <CloseMonth preview={invoice} />}
          </>
        )
      }
    >
      <Loaded load={load}>{(loaded) => <Document invoice={loaded} />}</Loaded>
    </Page>
  );
}

function Document({
  invoice: { merchant, merchantId, month, closedAt, obstacle, terms, sections },
}: {
  invoice: Invoice;
}) {
  return (
    <>
      {!closedAt && (
        <Notice tone="wait">
          This is a preview, and no invoice.{" "}
          {obstacle ? `It cannot be closed yet: ${obstacle}.` : "The month can be closed."}
        </Notice>
      )}
      <Card>
        <div class="halves">
          <Facts
            of={{
              To: `${merchant} (merchant ${merchantId})`,
              For: `${monthName(month)}, in UTC days`,
              Closed: closedAt && (
                <>
                  <Time at={closedAt} /> UTC
                </>
              ),
              "Revenue share": rate(terms.revenueShare),
              "Cap on free rounds": capOf(terms),
            }}
          />
          <Facts of={Object.fromEntries(costs.map(([cost, name]) => [name, borne(bearers[terms.bearers[cost]])]))} />
        </div>
      </Card>
      {sections.map((section) => (
        <Section key={section.currency} section={section} terms={terms} />
      ))}
    </>
  );
}

const borne = (bearer: string) => (bearer === bearers.shared ? bearer : `Borne by ${bearer.toLowerCase()}`);

function Section({ section, terms }: { section: InvoiceSection; terms: BillingTerms }) {
  const money = moneyIn(section);
  const [toNetRevenue, toDue] = steps(section, terms);
  const own = borneBy("merchant", section, terms).map(([name, amount]) => `${name.toLowerCase()} of ${money(amount)}`);
  return (
    <Card title={`In ${section.currency}`}>
      <GamesTable of={section} />
      <Sums step={toNetRevenue} money={money} />
      {section.lossCarriedForward > 0 && (
        <small>No share is due on a loss. It is carried forward, against the next month's net revenue.</small>
      )}
      <Sums step={toDue} money={money} />
      {own.length > 0 && (
        <small>The merchant bears these itself, so they change nothing above: {own.join("; ")}.</small>
      )}
    </Card>
  );
}
