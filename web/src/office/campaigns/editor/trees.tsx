import type { Tree } from "../../../generated/admin";
import { explain } from "../../api/client";
import type { Entries } from "../../form/entries";
import { LinesField, TextField } from "../../form/fields";
import { exampleTree } from "./example";
import type { Row } from "./rows";

/** The server checks what the nodes hold. */
export function readTree(entries: Entries, id: string): Tree {
  try {
    return { name: entries.text(`${id}.name`), nodes: JSON.parse(entries.text(`${id}.nodes`)) };
  } catch (error) {
    return entries.refuse(`${id}.nodes`, `this is not JSON. ${explain(error)}`);
  }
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
