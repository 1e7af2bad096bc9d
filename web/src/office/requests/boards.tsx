import type { BoardDay, BoardRules } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { Rules } from "../boards/rules";
import { Loaded } from "../ui/loaded";
import { Card, Empty } from "../ui/parts";

/** The rules that a request asks for and, while it waits, those that they would replace. */
export const AskedRules = ({ asked, waiting }: { asked: BoardRules & { merchantId: number }; waiting: boolean }) => (
  <div class={waiting ? "halves" : undefined}>
    {waiting && <PresentRules merchant={asked.merchantId} />}
    <Card title="Rules asked for">
      <Rules rules={asked} merchant={asked.merchantId} />
    </Card>
  </div>
);

const PresentRules = ({ merchant }: { merchant: number }) => (
  <Card title="Rules now">
    <Loaded load={useLoad<BoardDay>(url`/merchants/${merchant}/boards`)}>
      {({ nextRules }) =>
        nextRules ? <Rules rules={nextRules} merchant={merchant} /> : <Empty>The merchant has none.</Empty>
      }
    </Loaded>
  </Card>
);
