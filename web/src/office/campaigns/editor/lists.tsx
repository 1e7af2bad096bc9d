import { useSignal } from "@preact/signals";
import type { CampaignPlan } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { SelectField } from "../../form/fields";
import { Card } from "../../ui/parts";
import { AwardFields, readAward } from "./awards";
import { RuleFields, readRule, readSku, SkuFields } from "./earning";
import { type Choices, codeOf, idOf, type Row, RowsCard, useRows } from "./rows";
import { readTree, TreeFields } from "./trees";
import { ListFields, readList, readTier, TierFields } from "./wheels";

const maxAwards = 24;
const maxItems = 16;

export function readLists(entries: Entries, was: CampaignPlan) {
  const each = <Item,>(list: string, read: (entries: Entries, id: string) => Item) =>
    entries.all(list).map((id) => read(entries, id));
  const tierWas = (id: string) => was.tiers.find((_, index) => id === `tiers.${index}`);
  return {
    awards: each("awards", readAward),
    fallback: codeOf(entries, entries.text("fallback")) || entries.refuse("fallback", "choose an award"),
    skus: each("skus", readSku),
    rules: each("rules", readRule),
    tiers: each("tiers", (_, id) => readTier(entries, id, tierWas(id))),
    whitelist: readList(entries, "whitelist", was.whitelist),
    blacklist: readList(entries, "blacklist", was.blacklist),
    trees: each("trees", readTree),
  };
}

/** The parts of a plan that are lists, and that refer to each other. */
export function ListsFields({ plan }: { plan: CampaignPlan }) {
  const awardRows = useRows("awards", plan.awards);
  const skuRows = useRows("skus", plan.skus);
  const ruleRows = useRows("rules", plan.rules);
  const tierRows = useRows("tiers", plan.tiers);
  const treeRows = useRows("trees", plan.trees);
  const codes = useSignal<Partial<Record<string, string>>>({});
  function noteCode({ target }: Event) {
    if (target instanceof HTMLInputElement && target.name.endsWith(".code")) {
      codes.value = { ...codes.value, [target.name]: target.value };
    }
  }
  const choices = (rows: Row<{ code: string }>[]): Choices =>
    rows.map(({ id, was }) => [id, (codes.value[`${id}.code`] ?? was.code) || "(no code yet)"]);
  const [awards, skus] = [choices(awardRows.value), choices(skuRows.value)];
  const awardId = (code?: string) => idOf("awards", plan.awards, code);
  return (
    <div class="form" onInput={noteCode}>
      <RowsCard
        title="Awards"
        list="awards"
        add="Add an award"
        most={maxAwards}
        rows={awardRows}
        about="An award's chance is its weight over the sum of those on the wheel. A stock includes what has gone."
      >
        {(row) => <AwardFields row={row} />}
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
        list="skus"
        add="Add a SKU"
        most={maxItems}
        rows={skuRows}
        about="Packs of draws, which players buy with points or get from a rule."
      >
        {(row) => <SkuFields row={row} />}
      </RowsCard>
      <RowsCard
        title="Earning rules"
        list="rules"
        add="Add a rule"
        most={maxItems}
        rows={ruleRows}
        about="Each grants points, a SKU or both. Every rule that fits applies."
      >
        {(row) => <RuleFields row={row} skus={skus} sku={idOf("skus", plan.skus, row.was.sku)} />}
      </RowsCard>
      <RowsCard
        title="Tiers"
        list="tiers"
        add="Add a tier"
        most={maxItems}
        rows={tierRows}
        about="A player who has earned so many points draws from only the ticked awards. The lowest tier comes first."
      >
        {(row) => <TierFields row={row} awards={awards} ticked={row.was.awards?.map(awardId) ?? []} />}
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
        list="trees"
        add="Add a tree"
        most={maxItems}
        rows={treeRows}
        about="A tree decides what is given when the pick falls on an award that names it. A new one starts as a lock for a day's first three draws."
      >
        {(row) => <TreeFields row={row} />}
      </RowsCard>
    </div>
  );
}
