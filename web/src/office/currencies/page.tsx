import { useContext } from "preact/hooks";
import { counted } from "../format";
import { currenciesOf } from "../merchants/currencies";
import { currencies, money } from "../money";
import { Merchants } from "../ui/links";
import { Badge, Card, Page } from "../ui/parts";
import { Table } from "../ui/table";
import { AddCurrency, EditCurrency } from "./forms";
import { scaleText } from "./scale";

export function CurrenciesPage() {
  const merchants = useContext(Merchants).data;
  const [first] = currencies.value;
  if (!first) {
    return null;
  }
  return (
    <Page
      title="Currencies"
      about={`Games' settings and the approval limit are given in ${first.code}. A scale sizes them for each other currency. No money is ever converted.`}
      actions={<AddCurrency first={first} />}
    >
      <Card>
        <Table
          rows={currencies.value}
          rowKey={(c) => c.code}
          columns={[
            ["Currency", (c) => <strong>{c.code}</strong>],
            ["Scale", (c) => (c.first ? "The platform's first" : scaleText(c, first)), "prose"],
            [
              "Decimals",
              (c) => (
                <>
                  {c.decimalsGuessed && <Badge tone="wait">Guessed</Badge>} {c.decimals}
                </>
              ),
              "number",
            ],
            ["Approval limit", (c) => money(c.approvalLimit, c.code), "number"],
            [
              "Given to",
              (c) => merchants && counted(merchants.filter((m) => currenciesOf(m).includes(c.code)).length, "merchant"),
              "number",
            ],
            [
              "Actions",
              (c) => (!c.first || c.decimalsGuessed) && <EditCurrency currency={c} first={first} />,
              "actions",
            ],
          ]}
        />
      </Card>
    </Page>
  );
}
