import type { CampaignPlan, Tree, TreeNode } from "../../generated/admin";
import { counted } from "../format";
import { Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";

function step({ check, atLeast = 0, give }: TreeNode, fallback: string): string {
  switch (check) {
    case "draws_today":
      return `Has the player taken ${counted(atLeast, "draw")} or more today?`;
    case "draws_total":
      return `Has the player taken ${counted(atLeast, "draw")} or more in all?`;
    case "in_stock":
      return "Is the award in stock?";
  }
  if (give === "drawn") {
    return "Give the award that was picked";
  }
  return give === "fallback" ? `Give the fallback, ${fallback}` : `Give ${give}`;
}

/** A table, since branches can join again, and drawn out in full they could be thousands. */
export function TreeCard({ tree, plan }: { tree: Tree; plan: CampaignPlan }) {
  const users = plan.awards.filter((a) => a.tree === tree.name).map((a) => a.code);
  const columns: Column<TreeNode>[] = [
    ["Node", (n) => <code>{n.id}</code>],
    ["Step", (n) => step(n, plan.fallback), "prose"],
    ["If yes", (n) => n.yes && <code>→ {n.yes}</code>],
    ["If no", (n) => n.no && <code>→ {n.no}</code>],
  ];
  return (
    <Card title={`Tree ${tree.name}`}>
      <small>
        {users.length > 0
          ? `Followed from its first node when the pick falls on ${users.join(", ")}.`
          : "No award uses it."}
      </small>
      <Table rows={tree.nodes} columns={columns} />
    </Card>
  );
}
