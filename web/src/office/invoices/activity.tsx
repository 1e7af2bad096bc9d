import type { Activity } from "../../generated/admin";
import { useLoad } from "../api/load";
import { count } from "../format";
import { Loaded } from "../ui/loaded";
import { Card, Figures } from "../ui/parts";
import { Table } from "../ui/table";
import { moneyIn } from "./words";

export const LivePlay = () => (
  <Loaded load={useLoad<Activity[]>("/activity", 15)}>
    {(all) => (
      <div class={all.length > 1 ? "halves" : undefined}>
        {all.map((one) => (
          <InCurrency key={one.currency} activity={one} />
        ))}
      </div>
    )}
  </Loaded>
);

function InCurrency({ activity }: { activity: Activity }) {
  const money = moneyIn(activity);
  const days = activity.days.toReversed();
  return (
    <Card title={`Live play in ${activity.currency}`}>
      <Figures
        of={{
          "Players online": count(activity.online),
          "Turnover today": money(days[0]?.bets ?? 0),
          "Revenue today": money(days[0]?.revenue ?? 0),
        }}
      />
      <Table
        rows={days}
        columns={[
          ["Day", (day) => day.date],
          ["Turnover", (day) => money(day.bets), "number"],
          [
            "Revenue",
            (day) => <span class={day.revenue < 0 ? "loss" : undefined}>{money(day.revenue)}</span>,
            "number",
          ],
        ]}
      />
    </Card>
  );
}
