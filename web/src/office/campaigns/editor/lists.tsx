import type { CampaignPlan, CampaignReport } from "../../../generated/admin";
import { type Entries, parseDecimal } from "../../form/entries";
import { SelectField } from "../../form/fields";
import { useTyped } from "../../form/typed";
import { Card } from "../../ui/parts";
import { chanceText } from "../odds";
import { AwardFields, readAward } from "./awards";
import { RuleFields, readRule, readSku, SkuFields } from "./earning";
import { exampleTree } from "./example";
import { customTrees } from "./locks";
import { type Choices, codeOf, idOf, type Row, RowsCard, useList } from "./rows";
import { LockFields, readTrees, TreeFields } from "./trees";
import { ListFields, readList, readTier, TierFields } from "./wheels";

const maxAwards = 24;
const maxItems = 16;

export function readLists(entries: Entries, was: CampaignPlan) {
  const each = <Item,>(list: string, read: (entries: Entries, id: string) => Item) =>
    entries.all(list).map((id, index) => read(entries, entries.sentAs(`${list}.${index}`, id)));
  const trees = readTrees(entries, was);
  const tierWas = (id: string) => was.tiers.find((_, index) => id === `tiers.${index}`);
  return {
    awards: each("awards", (_, id) => readAward(entries, id, trees.of.get(id)?.name)),
    fallback: codeOf(entries, entries.text("fallback")) || entries.refuse("fallback", "choose an award"),
    skus: each("skus", readSku),
    rules: each("rules", readRule),
    tiers: each("tiers", (_, id) => readTier(entries, id, tierWas(id))),
    whitelist: readList(entries, "whitelist", was.whitelist),
    blacklist: readList(entries, "blacklist", was.blacklist),
    trees: trees.all,
  };
}

/** The parts of a plan that are lists, and that refer to each other. */
export function ListsFields({
  plan,
  currency,
  books,
}: {
  plan: CampaignPlan;
  currency: string;
  books?: CampaignReport;
}) {
  const awardRows = useList("awards", plan.awards);
  const skuRows = useList("skus", plan.skus);
  const ruleRows = useList("rules", plan.rules);
  const tierRows = useList("tiers", plan.tiers);
  const treeRows = useList("trees", customTrees(plan));
  const { typed, note } = useTyped();
  const choices = (rows: Row<{ code: string }>[]): Choices =>
    rows.map(({ id, was }) => [id, (typed[`${id}.code`] ?? was.code) || "(no code yet)"]);
  const [awards, skus] = [choices(awardRows.all), choices(skuRows.all)];
  const trees: Choices = treeRows.all.map(({ id, was }) => [id, typed[`${id}.name`] ?? was.name ?? exampleTree.name]);
  const weights = new Map(
    awardRows.all.map(({ id, was }) => [id, parseDecimal(typed[`${id}.weight`] ?? `${was.weight}`, 0)]),
  );
  function chance(award: string, wheel = [...weights.keys()]) {
    const [weight, sum] = [weights.get(award), wheel.reduce((total, id) => total + (weights.get(id) ?? 0), 0)];
    return weight !== undefined && sum > 0 ? chanceText(weight / sum) : "";
  }
  const awardId = (code?: string) => idOf("awards", plan.awards, code);
  return (
    <div class="form" onInput={note}>
      <RowsCard
        title="Awards"
        noun="Award"
        add="Add an award"
        most={maxAwards}
        list={awardRows}
        about="An award's chance is its weight over the sum of them all. While it is locked or sold out, that chance goes to the fallback."
      >
        {(row) => (
          <>
            <AwardFields row={row} currency={currency} stock={books?.awardStock} chance={chance(row.id)} />
            <LockFields row={row} plan={plan} trees={trees} />
          </>
        )}
      </RowsCard>
      <Card>
        <div class="narrow">
          <SelectField
            label="Fallback"
            name="fallback"
            options={[["", "Choose an award"], ...awards]}
            initial={awardId(plan.fallback)}
            hint="It stands in for an award that is locked or sold out, so it cannot have a stock."
          />
        </div>
      </Card>
      <RowsCard
        title="SKUs"
        noun="SKU"
        add="Add a SKU"
        most={maxItems}
        list={skuRows}
        about="Packs of draws, which players buy with points or get from a rule."
      >
        {(row) => <SkuFields row={row} stock={books?.skuStock} />}
      </RowsCard>
      <RowsCard
        title="Earning rules"
        noun="Rule"
        add="Add a rule"
        most={maxItems}
        list={ruleRows}
        about="Each grants points, a SKU or both. Every rule that fits applies."
      >
        {(row) => <RuleFields row={row} currency={currency} skus={skus} sku={idOf("skus", plan.skus, row.was.sku)} />}
      </RowsCard>
      <RowsCard
        title="Tiers"
        noun="Tier"
        add="Add a tier"
        most={maxItems}
        list={tierRows}
        about="A player who has earned so many points draws from only the ticked awards. The lowest tier comes first."
      >
        {(row) => <TierFields row={row} awards={awards} chance={chance} initial={row.was.awards?.map(awardId) ?? []} />}
      </RowsCard>
      <div class="halves">
        <ListFields
          title="Whitelist"
          name="whitelist"
          players={plan.whitelist?.players}
          awards={awards}
          award={awardId(plan.whitelist?.award)}
          about="They always get one award, past its locks, while it is in stock."
        />
        <ListFields
          title="Blacklist"
          name="blacklist"
          players={plan.blacklist?.players}
          awards={awards}
          award={awardId(plan.blacklist?.award)}
          about="The same, and it comes before the whitelist."
        />
      </div>
      <RowsCard
        title="Trees"
        noun="Tree"
        add="Add a tree"
        most={maxItems}
        list={treeRows}
        about="Few campaigns need one. A tree is a lock with several checks, or with another award than the fallback in its place. Once it is here, an award's Lock can choose it."
      >
        {(row) => <TreeFields row={row} />}
      </RowsCard>
    </div>
  );
}
