import { useContext } from "preact/hooks";
import type { BoardDay, Merchant } from "../../generated/admin";
import { changed, url } from "../api/client";
import { useLoad } from "../api/load";
import { Field } from "../form/fields";
import { daysAgo } from "../format";
import { CurrencyField, MerchantField, useAudience } from "../promotions/fields";
import { PromotionsPage } from "../promotions/page";
import { go, param } from "../route";
import { LogLink, Merchants } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Empty } from "../ui/parts";
import { BoardCard } from "./board";
import { Configure } from "./configure";
import { audienceName, Rules } from "./rules";

/** Without an id it shows the first merchant's. */
export function BoardsPage({ id }: { id: string }) {
  const load = useContext(Merchants);
  const merchant = load.data?.find((m) => id === "" || `${m.id}` === id);
  const date = param("date");
  const currency = param("currency").toUpperCase() || (merchant?.currency ?? "");
  return (
    <PromotionsPage
      about="Each day's boards show who reached a win in the fewest rounds."
      actions={
        merchant && <LogLink target={`boards:${merchant.id}${currency === merchant.currency ? "" : `:${currency}`}`} />
      }
    >
      <Loaded load={load}>
        {(all) =>
          all.length === 0 ? (
            <Empty>There are no merchants yet.</Empty>
          ) : (
            <>
              <Chooser key={`${id} ${currency}`} merchantId={merchant?.id} currency={currency} date={date} />
              {merchant ? (
                <Day merchant={merchant} currency={currency} date={date} />
              ) : (
                <Empty>There is no such merchant.</Empty>
              )}
            </>
          )
        }
      </Loaded>
    </PromotionsPage>
  );
}

function Chooser({ date, ...shown }: { merchantId?: number; currency: string; date: string }) {
  const audience = useAudience(shown);
  return (
    <form
      class="toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        const chosen = new FormData(event.currentTarget);
        const day = url`#/boards/${`${chosen.get("merchant")}`}?date=${`${chosen.get("date")}`}`;
        go(audience.currency === audience.merchant?.currency ? day : day + url`&currency=${audience.currency}`);
      }}
    >
      <MerchantField audience={audience} />
      <CurrencyField audience={audience} />
      <Field label="Day" name="date">
        {(control) => (
          <input {...control} key={date} type="date" required max={daysAgo(0)} defaultValue={date || daysAgo(0)} />
        )}
      </Field>
      <button type="submit">Show</button>
    </form>
  );
}

const Day = ({ merchant, currency, date }: { merchant: Merchant; currency: string; date: string }) => (
  <Loaded load={useLoad<BoardDay>(url`/merchants/${merchant.id}/boards?date=${date}&currency=${currency}`, 5)}>
    {(day) => (
      <>
        <RuleCards merchant={merchant} day={day} />
        <h2 class="between">
          Boards of {day.date}
          {day.rules && (
            <>
              <Badge tone={day.frozen ? "plain" : "good"}>{day.frozen ? "Frozen" : "Live"}</Badge>
              <small>Generation {day.generation}</small>
            </>
          )}
        </h2>
        {day.boards.map((board) => (
          <BoardCard key={board.board} board={board} frozen={day.frozen} />
        ))}
        {!day.rules && (
          <Card>
            <Empty>{day.frozen ? "Nobody made an attempt on this day." : "There are no boards today."}</Empty>
          </Card>
        )}
      </>
    )}
  </Loaded>
);

function RuleCards({ merchant, day: { date, currency, rules, nextRules } }: { merchant: Merchant; day: BoardDay }) {
  const differ = rules && nextRules && Object.keys(changed(rules, nextRules)).length > 0;
  return (
    <div class={differ ? "halves" : undefined}>
      {differ && (
        <Card title={`Rules of ${date}`} actions={<Badge tone="wait">Kept since its first attempt</Badge>}>
          <Rules currency={currency} rules={rules} merchant={merchant.id} />
        </Card>
      )}
      <Card
        title={differ ? "Rules of days to come" : `Rules of ${audienceName(merchant, currency)}`}
        actions={<Configure key={currency} merchant={merchant} currency={currency} rules={nextRules} />}
      >
        {nextRules ? (
          <Rules currency={currency} rules={nextRules} merchant={merchant.id} />
        ) : (
          <Empty>
            This merchant has never had daily boards{merchant.otherCurrencies.length > 0 && ` in ${currency}`}.
          </Empty>
        )}
      </Card>
    </div>
  );
}
