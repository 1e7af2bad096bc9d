// Writes a game's rules page from what /rules says of it. docs/games/mechanics.md defines what it must explain.

import type { Rules } from "../../../generated/player";
import type { Words } from "../../text";
import { freeSpinSections, holdSections } from "./features";
import { multiplierSections } from "./multipliers";
import { paysSection } from "./pays";
import { scatterSections } from "./scatters";
import type { Context, Figure, Section } from "./section";
import { spinRules } from "./spin";
import { termSections } from "./terms";
import { wildSections } from "./wilds";
import { reelsSection, winsSection } from "./wins";

export function explain(rules: Rules, baseBet: number, words: Words): Section[] {
  const [main, free, lines] = [
    spinRules(rules.paytable, false),
    spinRules(rules.paytable, true),
    rules.paylines.length,
  ];
  const context = { words, bet: baseBet, spin: main, main, free };
  const paid = spinSections(context, lines);
  return [
    ...paid,
    ...freeSpinSections(context, lines),
    ...differences(words, paid, spinSections({ ...context, spin: free }, lines)),
    ...holdSections(context),
    ...termSections(context, rules),
  ].filter(saysAnything);
}

const saysAnything = ({ says }: Section) => says.some(Boolean);

function spinSections(context: Context, lines: number): Section[] {
  return [
    paysSection(context),
    winsSection(context, lines),
    reelsSection(context),
    ...wildSections(context),
    ...scatterSections(context),
    ...multiplierSections(context),
  ].filter(saysAnything);
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A section that reads otherwise under the free spins' rules is given again, whole, so no difference can be missed. */
function differences({ explain: { free: text } }: Words, paid: Section[], free: Section[]): Section[] {
  const changed = free.flatMap((section) => {
    const before = paid.find(({ id }) => id === section.id);
    const says = [before ? text.instead : text.only, ...section.says];
    const figure = changedPays(before?.figure, section.figure);
    const wording = (of?: Section) => [of?.title, of?.says.filter(Boolean)];
    return figure || !same(wording(section), wording(before)) ? [{ ...section, says, figure }] : [];
  });
  const gone = paid.filter(({ id }) => !free.some((section) => section.id === id));
  return [...changed, ...gone.map(({ id, title }) => ({ id, title, says: [text.gone] }))].map((section) => ({
    ...section,
    id: `free:${section.id}`,
    title: text.title(section.title),
  }));
}

/** A card without amounts only names a role, and another section says what becomes of that. */
function changedPays(paid?: Figure, free?: Figure): Figure | undefined {
  const [before, cards] = [paid, free].map((figure) =>
    figure?.kind === "pays" ? figure.cards.filter((card) => card.pays.length > 0) : [],
  );
  return cards && !same(before, cards) ? { kind: "pays", cards } : undefined;
}
