import { expect, test } from "vitest";
import type { Tree } from "../../../generated/admin";
import { type Lock, lockOf, lockTree, treeFor } from "./locks";

const lock: Lock = { check: "draws_today", atLeast: 3 };

test("a tree is shown as a lock only if it does nothing else", () => {
  const tree = lockTree(lock, "mine");
  expect(lockOf(tree)).toEqual(lock);
  const otherAward: Tree = {
    ...tree,
    nodes: tree.nodes.map((n) => (n.give === "fallback" ? { ...n, give: "coin" } : n)),
  };
  const reversed: Tree = { ...tree, nodes: tree.nodes.map((n) => (n.atLeast ? { ...n, yes: n.no, no: n.yes } : n)) };
  expect([otherAward, reversed].map(lockOf)).toEqual([undefined, undefined]);
});

test("a lock keeps its tree, and a new one takes no other's name", () => {
  const known = lockTree(lock, "after_4_today");
  expect(treeFor(lock, [known], [])).toBe(known);
  expect(treeFor({ ...lock, atLeast: 4 }, [known], ["after_4_today_2"]).name).toBe("after_4_today_3");
});
