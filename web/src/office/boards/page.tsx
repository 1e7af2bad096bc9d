import { useContext } from "preact/hooks";
import type { BoardDay, Merchant } from "../../generated/admin";
import { changed, url } from "../api/client";
import { useLoad } from "../api/load";
import { Field } from "../form/fields";
import { daysAgo } from "../format";
import { MerchantField } from "../promotions/fields";
import { PromotionsPage } from "../promotions/page";
import { go, param } from "../route";
import { LogLink, Merchants } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Empty } from "../ui/parts";
import { BoardCard } from "./board";
import { Configure } from "./configure";
import { Rules } from "./rules";

/** Without an id it shows the first merchant's. */
export function BoardsPage({ id }: { id: string }) {
  const load = useContext(Merchants);
  const merchant = load.data?.find((m) => id === "" || `${m.id}` === id);
  const date = param("date");
  return (
    <PromotionsPage
      about="Each day's boards show who reached a win in the fewest rounds."
      actions={merchant && <LogLink target={`boards:${merchant.id}`} />}
    >
      <Loaded load={load}>
        {(all) =>
          all.length === 0 ? (
            <Empty>There are no merchants yet.</Empty>
          ) : (
            <>
              <Chooser merchant={id} date={date} />
              {merchant ? <Day merchant={merchant} date={date} /> : <Empty>There is no such merchant.</Empty>}
            </>
          )
        }
      </Loaded>
    </PromotionsPage>
  );
}

const Chooser = ({ merchant, date }: { merchant: string; date: string }) => (
  <form
    class="toolbar"
    onSubmit={(event) => {
      event.preventDefault();
      const chosen = new FormData(event.currentTarget);
      go(url`#/boards/${`${chosen.get("merchant")}`}?date=${`${chosen.get("date")}`}`);
    }}
  >
    <MerchantField initial={merchant} />
    <Field label="Day" name="date">
      {(control) => (
        <input {...control} key={date} type="date" required max={daysAgo(0)} defaultValue={date || daysAgo(0)} />
      )}
    </Field>
    <button type="submit">Show</button>
  </form>
);

const Day = ({ merchant, date }: { merchant: Merchant; date: string }) => (
  <Loaded load={useLoad<BoardDay>(url`/merchants/${merchant.id}/boards?date=${date}`, 5)}>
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

function RuleCards({ merchant, day: { date, rules, nextRules } }: { merchant: Merchant; day: BoardDay }) {
  const differ = rules && nextRules && Object.keys(changed(rules, nextRules)).length > 0;
  return (
    <div class={differ ? "halves" : undefined}>
      {differ && (
        <Card title={`Rules of ${date}`} actions={<Badge tone="wait">Kept since its first attempt</Badge>}>
          <Rules rules={rules} merchant={merchant.id} />
        </Card>
      )}
      <Card
        title={differ ? "Rules of days to come" : `Rules of ${merchant.name}`}
        actions={<Configure merchant={merchant} rules={nextRules} />}
      >
        {nextRules ? (
          <Rules rules={nextRules} merchant={merchant.id} />
        ) : (
          <Empty>This merchant has never had daily boards.</Empty>
        )}
      </Card>
    </div>
  );
}
