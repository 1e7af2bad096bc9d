import type { BoardDay, BoardSetup } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { Rules } from "../boards/rules";
import { Loaded } from "../ui/loaded";
import { Card, Empty } from "../ui/parts";

/** The rules that a request asks for and, while it waits, those that they would replace. */
export const AskedRules = ({ asked, waiting }: { asked: BoardSetup; waiting: boolean }) => (
  <div class={waiting ? "halves" : undefined}>
    {waiting && <PresentRules merchant={asked.merchantId} currency={asked.currency} />}
    <Card title="Rules asked for">
      <Rules rules={asked} merchant={asked.merchantId} currency={asked.currency} />
    </Card>
  </div>
);

const PresentRules = ({ merchant, currency }: { merchant: number; currency: string }) => (
  <Card title="Rules now">
    <Loaded load={useLoad<BoardDay>(url`/merchants/${merchant}/boards?currency=${currency}`)}>
      {({ nextRules }) =>
        nextRules ? (
          <Rules rules={nextRules} merchant={merchant} currency={currency} />
        ) : (
          <Empty>The merchant has none.</Empty>
        )
      }
    </Loaded>
  </Card>
);
