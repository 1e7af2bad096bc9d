import type { CampaignReport } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { count } from "../format";
import { money, signedMoney } from "../money";
import { LogLink, MerchantLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Figures, Notice, Page, Tabs, Time } from "../ui/parts";
import { CampaignActions } from "./actions";
import { RecentAwards } from "./awards";
import { PlanCards } from "./plan";
import { StatusBadge } from "./status";
import { StockCards } from "./stock";

const tabs = { stock: "Stock", plan: "Odds and rules", awards: "Recent awards" };

export function CampaignPage({ id, tab }: { id: string; tab: string }) {
  return (
    <Loaded load={useLoad<CampaignReport>(url`/campaigns/${id}`, 5)}>
      {(books) => (
        <Page
          title={books.name}
          up={["Lucky draws", "#/campaigns"]}
          about={
            <>
              <StatusBadge status={books.status} /> Campaign {books.campaignId}, version {books.version} ·{" "}
              <MerchantLink id={books.merchantId} /> · {books.currency} · <Time at={books.startsAt} /> to{" "}
              <Time at={books.endsAt} />
            </>
          }
          actions={
            <>
              <LogLink target={`campaign:${books.campaignId}`} />
              {books.status !== "ended" && <CampaignActions campaign={books} />}
            </>
          }
        >
          {books.status === "paused" && (
            <Notice tone="wait">Nobody can check in, buy or draw until it is opened. Turnover still counts.</Notice>
          )}
          <Cost of={books} />
          <Tabs
            label="Part of the campaign"
            current={tab}
            tabs={Object.entries(tabs).map(([name, text]) => [name, text, url`#/campaigns/${id}/${name}`])}
          />
          {tab === "stock" && <StockCards books={books} />}
          {tab === "plan" && <PlanCards plan={books.plan} currency={books.currency} />}
          {tab === "awards" && <RecentAwards campaign={books.campaignId} />}
        </Page>
      )}
    </Loaded>
  );
}

function Cost({ of: { currency, draws, cost, expectedCost } }: { of: CampaignReport }) {
  const expected = Math.round(expectedCost);
  return (
    <Card>
      <Figures
        of={{
          Draws: count(draws),
          "Expected cost": money(expected, currency),
          "Real cost": money(cost, currency),
          "Real less expected": signedMoney(cost - expected, currency),
        }}
      />
      <small>
        The expected cost adds up what each draw was worth by its own odds. Money costs its amount, and goods what the
        plan says.
      </small>
    </Card>
  );
}
