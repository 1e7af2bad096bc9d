import type { CampaignPlan, EarningRule, PlayerList, Sku } from "../../generated/admin";
import { count, counted } from "../format";
import { money } from "../money";
import { Card, Facts } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Odds } from "./odds";
import { Named, worth } from "./prize";
import { TreeCard } from "./trees";

const quota = (most?: number) => (most ? counted(most, "draw") : "No limit");

const behaviour = ({ on, per = 0, kind }: EarningRule, currency: string) =>
  ({
    check_in: "Checking in, once a day",
    turnover: `Each ${money(per, currency)} bet`,
    event: `Each event “${kind}”`,
  })[on];

const ruleColumns = (currency: string): Column<EarningRule>[] => [
  ["For", (r) => behaviour(r, currency), "prose"],
  ["Points", (r) => !!r.points && count(r.points), "number"],
  ["SKU", (r) => r.sku && <code>{r.sku}</code>],
];

const skuColumns: Column<Sku>[] = [
  ["SKU", (s) => <Named {...s} />, "prose"],
  ["Draws", (s) => count(s.draws), "number"],
  ["Price", (s) => (s.price ? counted(s.price, "point") : "Not for sale"), "number"],
  ["Stock", (s) => (s.stock === undefined ? "No limit" : count(s.stock)), "number"],
];

/** All of a plan but its name and window. An approver judges by it, so nothing is folded away or cut short. */
export const PlanCards = ({ plan, currency }: { plan: CampaignPlan; currency: string }) => (
  <>
    <Odds plan={plan} currency={currency} />
    <div class="halves">
      <ListCard title="Whitelist" list={plan.whitelist} currency={currency} plan={plan} />
      <ListCard title="Blacklist" list={plan.blacklist} currency={currency} plan={plan} />
      <Card title="Each player's quotas">
        <Facts
          of={{
            "A day": quota(plan.quota.daily),
            "A month": quota(plan.quota.monthly),
            "In all": quota(plan.quota.total),
            "Free each day": plan.freeDaily ? counted(plan.freeDaily, "draw") : "None",
          }}
        />
      </Card>
      <Card title="Earning rules">
        <Table rows={plan.rules} columns={ruleColumns(currency)} empty="There are only the free draws." />
      </Card>
    </div>
    {plan.skus.length > 0 && (
      <Card title="SKUs">
        <Table rows={plan.skus} columns={skuColumns} />
      </Card>
    )}
    {plan.trees.map((tree) => (
      <TreeCard key={tree.name} tree={tree} plan={plan} />
    ))}
  </>
);

function ListCard({
  title,
  list,
  plan,
  currency,
}: {
  title: string;
  currency: string;
  list?: PlayerList;
  plan: CampaignPlan;
}) {
  const [players, prize] = [list?.players ?? [], plan.awards.find((a) => a.code === list?.award)];
  return (
    <Card title={title}>
      {prize && players.length > 0 ? (
        <>
          <p>
            For {counted(players.length, "player")}, every draw gives <Named {...prize} /> ({worth(prize, currency)})
            {prize.stock !== undefined && " while it is in stock"}.
          </p>
          <ul class="listed">
            {players.map((uid, index) => (
              <li key={index}>
                <bdi>{uid}</bdi>
              </li>
            ))}
          </ul>
        </>
      ) : (
        <p class="aside">Nobody is on it.</p>
      )}
    </Card>
  );
}
