import { useContext } from "preact/hooks";
import type { Merchant } from "../../generated/admin";
import { changed, patch, url } from "../api/client";
import { Change } from "../form/change";
import { TextField } from "../form/fields";
import { duration } from "../format";
import { InvoicesTab } from "../invoices/list";
import { RevenueTab } from "../invoices/revenue";
import { Backlogs } from "../transfers/backlog";
import { LogLink, Merchants, TestBadge } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Facts, Notice, Page, Tabs, Time } from "../ui/parts";
import { EarlierAddresses } from "./addresses";
import { CurrenciesCard } from "./currencies";
import { Breaker, Enabled } from "./list";
import { MarketCard } from "./market";
import { RebateCard } from "./rebate";
import { Rotate } from "./secrets";
import { SportsCard } from "./sports";
import { Statement } from "./statement";
import { WalletKindField, walletKinds } from "./wallet";

const up: [string, string] = ["Merchants", "#/merchants"];

export function MerchantPage({ id, tab }: { id: string; tab: string }) {
  return (
    <Loaded load={useContext(Merchants)}>
      {(merchants) => {
        const merchant = merchants.find((m) => `${m.id}` === id);
        if (!merchant) {
          return <Page title="No such merchant" up={up} />;
        }
        return (
          <Page
            title={merchant.name}
            up={up}
            about={
              <>
                <Enabled merchant={merchant} />
                <TestBadge merchant={merchant.id} /> Merchant {merchant.id}
              </>
            }
            actions={
              <>
                <LogLink target={`merchant:${merchant.id}`} />
                <a class="button" href={url`#/boards/${merchant.id}`}>
                  Daily boards
                </a>
                <Rotate merchant={merchant} />
                <Switch merchant={merchant} />
              </>
            }
          >
            <Tabs
              label="Merchant"
              current={tab}
              tabs={[
                ["terms", "Terms", url`#/merchants/${id}`],
                ["statement", "Daily statement", url`#/merchants/${id}/statement`],
                ["revenue", "Revenue", url`#/merchants/${id}/revenue`],
                ["invoices", "Invoices", url`#/merchants/${id}/invoices`],
              ]}
            />
            <Tab name={tab} merchant={merchant} />
          </Page>
        );
      }}
    </Loaded>
  );
}

function Tab({ name, merchant }: { name: string; merchant: Merchant }) {
  switch (name) {
    case "statement":
      return <Statement merchant={merchant} />;
    case "revenue":
      return <RevenueTab merchant={merchant.id} />;
    case "invoices":
      return <InvoicesTab merchant={merchant} />;
    default:
      return <Terms merchant={merchant} />;
  }
}

const Terms = ({ merchant }: { merchant: Merchant }) => (
  <>
    {merchant.test && (
      <Notice tone="plain">
        This is a test merchant, and stays one. Its wallet is called as a live one's is, but it has jackpots and water
        levels of its own, and is never invoiced.
      </Notice>
    )}
    <Card title="Connection" actions={<EditConnection merchant={merchant} />}>
      <Facts
        of={{
          "Wallet URL": <code>{merchant.walletUrl}</code>,
          "Wallet kind": walletKinds[merchant.walletKind],
          Breaker: <Breaker state={merchant.breaker} />,
          "Token lifetime": merchant.tokenSeconds ? duration(merchant.tokenSeconds) : "The platform's default",
          "Return URL": merchant.returnUrl ? <code>{merchant.returnUrl}</code> : "None",
          "Cashier URL": merchant.cashierUrl ? <code>{merchant.cashierUrl}</code> : "None",
          "App schemes": merchant.appSchemes.join(", ") || "None",
          "Earlier secrets": merchant.overlapUntil && (
            <>
              Work until <Time at={merchant.overlapUntil} />
            </>
          ),
        }}
      />
    </Card>
    <EarlierAddresses merchant={merchant} />
    <CurrenciesCard merchant={merchant} />
    <div class="halves">
      <MarketCard merchant={merchant} />
      <RebateCard merchant={merchant} />
    </div>
    <SportsCard merchant={merchant} />
    <Backlogs all={merchant.backlog} />
  </>
);

const EditConnection = ({ merchant }: { merchant: Merchant }) => (
  <Change
    label="Edit connection"
    needs="admin"
    title={`The connection of ${merchant.name}`}
    submit="Save"
    send={async ({ entries, reason }) => {
      const terms = {
        walletUrl: entries.text("walletUrl"),
        walletKind: entries.text("walletKind"),
        tokenSeconds: entries.whole("tokenSeconds"),
        returnUrl: entries.text("returnUrl"),
        cashierUrl: entries.text("cashierUrl"),
        appSchemes: entries.text("appSchemes").match(/[^\s,]+/g) ?? [],
      };
      await patch(entries.stopAtWarnings(url`/merchants/${merchant.id}`), reason, changed(merchant, terms));
      return "The connection is saved.";
    }}
  >
    <TextField
      label="Wallet URL"
      name="walletUrl"
      initial={merchant.walletUrl}
      hint="New calls go here. Those that have been sent stay with their address, so keep that one answering until they finish."
    />
    <WalletKindField initial={merchant.walletKind} hint="A change applies to new sessions." />
    <TextField
      label="Token lifetime"
      name="tokenSeconds"
      unit="seconds"
      optional
      initial={merchant.tokenSeconds || ""}
      placeholder="The platform's default"
      hint="How long a game URL lasts."
    />
    <TextField
      label="Return URL"
      name="returnUrl"
      optional
      initial={merchant.returnUrl}
      placeholder="None"
      hint="Where a player goes on leaving, if the launch names no place."
    />
    <TextField
      label="Cashier URL"
      name="cashierUrl"
      optional
      initial={merchant.cashierUrl}
      placeholder="None"
      hint="Where a player deposits, if the launch names no place. It turns top-ups on, so a transfer wallet must take several debits in one stay."
    />
    <TextField
      label="App schemes"
      name="appSchemes"
      optional
      initial={merchant.appSchemes.join(", ")}
      placeholder="None"
      hint="For links into the merchant's own app: with luckyapp here, either URL may be luckyapp://lobby. Put commas between several."
    />
  </Change>
);

function Switch({ merchant: { id, name, enabled } }: { merchant: Merchant }) {
  const verb = enabled ? "Disable" : "Enable";
  return (
    <Change
      label={verb}
      needs="admin"
      danger={enabled}
      title={`${verb} ${name}`}
      submit={`${verb} the merchant`}
      send={async ({ reason }) => {
        await patch(url`/merchants/${id}`, reason, { enabled: !enabled });
        return `${name} is ${enabled ? "disabled" : "enabled"}.`;
      }}
    >
      <p>{enabled ? "It can launch nobody, but is still paid what it is owed." : "It can launch players again."}</p>
    </Change>
  );
}
