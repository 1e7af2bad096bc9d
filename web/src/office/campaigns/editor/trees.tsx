import { useSignal } from "@preact/signals";
import type { CampaignPlan, Prize, Tree } from "../../../generated/admin";
import { explain } from "../../api/client";
import type { Entries } from "../../form/entries";
import { LinesField, SelectField, TextField } from "../../form/fields";
import { exampleTree } from "./example";
import { customTrees, lockOf, treeFor } from "./locks";
import { type Choices, idOf, type Row } from "./rows";

/** The server checks what the nodes hold. */
function readTree(entries: Entries, id: string): Tree {
  try {
    return { name: entries.text(`${id}.name`), nodes: JSON.parse(entries.text(`${id}.nodes`)) };
  } catch (error) {
    return entries.refuse(`${id}.nodes`, `this is not JSON. ${explain(error)}`);
  }
}

/** Reads the trees that were typed, and makes those that the awards' locks need. `of` has each award's, by its row. */
export function readTrees(entries: Entries, was: CampaignPlan) {
  const typed = new Map(entries.all("trees").map((id) => [id, readTree(entries, id)]));
  const taken = [...typed.values()].map(({ name }) => name);
  const locks = was.trees.filter((tree) => !customTrees(was).includes(tree) && !taken.includes(tree.name));
  const rows = new Map([...typed].map(([id, tree]) => [tree, id]));
  const of = new Map<string, Tree | undefined>();
  for (const id of entries.all("awards")) {
    const check = entries.text(`${id}.tree`);
    if (check !== "draws_today" && check !== "draws_total") {
      of.set(id, typed.get(check));
      continue;
    }
    const own = was.awards.find((_, index) => id === `awards.${index}`)?.tree;
    const known = [...locks.filter(({ name }) => name === own), ...locks];
    const tree = treeFor({ check, atLeast: entries.whole(`${id}.lock`) }, known, taken);
    locks.push(tree);
    of.set(id, tree);
    rows.set(tree, rows.get(tree) ?? id);
  }
  // Their order means nothing, but a new one would show as a change in the log.
  const place = ({ name }: Tree) => [...was.trees.map((tree) => tree.name), name].indexOf(name);
  const all = [...rows].toSorted(([a], [b]) => place(a) - place(b));
  all.forEach(([, id], index) => {
    if (typed.has(id)) {
      entries.sentAs(`trees.${index}`, id);
    } else {
      entries.sentAs(`trees.${index}.nodes.0`, entries.sentAs(`trees.${index}.nodes.0.atLeast`, `${id}.lock`));
    }
  });
  return { all: all.map(([tree]) => tree), of };
}

/** When an award can be won. */
export function LockFields({ row: { id, was }, plan, trees }: { row: Row<Prize>; plan: CampaignPlan; trees: Choices }) {
  const lock = lockOf(plan.trees.find(({ name }) => name === was.tree));
  const names = customTrees(plan).map(({ name }) => ({ code: name }));
  const initial = lock?.check ?? idOf("trees", names, was.tree);
  const chosen = useSignal(initial);
  return (
    <>
      <SelectField
        label="Lock"
        name={`${id}.tree`}
        initial={initial}
        options={[
          ["", "None"],
          ["draws_today", "Daily"],
          ["draws_total", "Once"],
          ...trees.map(([row, name]) => [row, `Tree ${name}`] as const),
        ]}
        onChange={(choice) => {
          chosen.value = choice;
        }}
      />
      {chosen.value.startsWith("draws_") && (
        <TextField
          label="Locked for"
          name={`${id}.lock`}
          unit="draws"
          initial={lock?.atLeast}
          hint={`A player's first ones ${chosen.value === "draws_today" ? "of each day" : "in the campaign"}.`}
        />
      )}
    </>
  );
}

/** A new tree starts as the example tree. */
export function TreeFields({ row: { id, was } }: { row: Row<Tree> }) {
  const { name, nodes } = { ...exampleTree, ...was };
  return (
    <>
      <TextField label="Name" name={`${id}.name`} initial={name} maxLength={32} />
      <LinesField
        label="Nodes"
        name={`${id}.nodes`}
        rows={nodes.length + 2}
        initial={`[\n${nodes.map((node) => `  ${JSON.stringify(node)}`).join(",\n")}\n]`}
        hint="JSON, with the root first. A node checks draws_today, draws_total or in_stock; or it gives drawn, fallback or an award's code."
      />
    </>
  );
}
