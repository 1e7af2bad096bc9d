import type { CampaignPlan, Tree } from "../../../generated/admin";

/** Keeps an award from a player until they have taken so many draws. In a plan it is a tree of one shape. */
export interface Lock {
  check: "draws_today" | "draws_total";
  atLeast: number;
}

export const lockTree = ({ check, atLeast }: Lock, name: string): Tree => ({
  name,
  nodes: [
    { id: "lock", check, atLeast, yes: "stock", no: "instead" },
    { id: "stock", check: "in_stock", yes: "won", no: "instead" },
    { id: "won", give: "drawn" },
    { id: "instead", give: "fallback" },
  ],
});

/** The lock that a tree is, if it does nothing else. */
export function lockOf(tree?: Tree): Lock | undefined {
  const node = (id?: string) => tree?.nodes.find((n) => n.id === id);
  const root = tree?.nodes[0];
  const stock = node(root?.yes);
  if (root?.check !== "draws_today" && root?.check !== "draws_total") {
    return undefined;
  }
  const plain =
    stock?.check === "in_stock" &&
    node(stock.yes)?.give === "drawn" &&
    [root.no, stock.no].every((id) => node(id)?.give === "fallback");
  return plain ? { check: root.check, atLeast: root.atLeast ?? 0 } : undefined;
}

/** The trees that the form shows as such: all but those that are some award's lock. */
export const customTrees = ({ trees, awards }: CampaignPlan) =>
  trees.filter((tree) => !lockOf(tree) || !awards.some((award) => award.tree === tree.name));

/** A lock's tree: the first of the known ones that is just that, so that nothing changes needlessly, or a new one. */
export function treeFor(lock: Lock, known: Tree[], taken: string[]): Tree {
  const same = known.find((tree) => lockOf(tree)?.check === lock.check && lockOf(tree)?.atLeast === lock.atLeast);
  const stem = `after_${lock.atLeast}_${lock.check === "draws_today" ? "today" : "in_all"}`;
  let name = stem;
  for (let n = 2; taken.includes(name) || known.some((tree) => tree.name === name); n++) {
    name = `${stem}_${n}`;
  }
  return same ?? lockTree(lock, name);
}
