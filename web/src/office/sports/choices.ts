import type { GivenResult, OutcomeBook } from "../../generated/admin";
import { counted } from "../format";
import { resultText } from "./results";

/** What staff can say of an outcome. A dead heat also takes its share. */
export const choices = {
  won: { text: "Won", result: { won: true } },
  lost: { text: "Lost", result: { won: false } },
  void: { text: "Void: the stake goes back", result: { won: false, void: "1" } },
  half_won: { text: "Half won, half void", result: { won: true, void: "0.5" } },
  half_lost: { text: "Half lost, half void", result: { won: false, void: "0.5" } },
  dead_heat: { text: "Won in a dead heat", result: { won: true } },
  leave: { text: "Leave it as it is", result: undefined },
} satisfies Record<string, { text: string; result?: Omit<GivenResult, "outcomeId"> }>;

export type Choice = keyof typeof choices;

/** Reads a share above 0 and below 1, and keeps every digit that counts. */
export const parseShare = (text: string) => /^0?(\.\d{0,19}[1-9])0*$/.exec(text.trim())?.[1]?.replace(".", "0.");

export interface Doubt {
  name: string;
  text: string;
}

/** What is unusual in some results, and so has to be meant. */
export function doubts(outcomes: OutcomeBook[], results: GivenResult[]): Doubt[] {
  const rows = outcomes.map(({ outcomeId, name, ruling }) => {
    const given = results.find((result) => result.outcomeId === outcomeId);
    const standing = ruling.standing === "decided" ? ruling.result : undefined;
    return { name, given, standing, after: given ?? standing };
  });
  const names = (some: { name: string }[]) => some.map(({ name }) => name).join("; ");
  const open = rows.filter(({ after }) => !after);
  const winners = rows.filter(({ after }) => after && resultText(after) === "won");
  const ties = rows.filter(({ after }) => after?.won && (after.deadHeat ?? "1") !== "1");
  const changed = rows.filter(({ given, standing }) => given && standing && resultText(given) !== resultText(standing));
  const found: Record<string, string | false> = {
    partial:
      open.length > 0 &&
      `Leave ${counted(open.length, "outcome")} without a result, and ${open.length === 1 ? "its" : "their"} bets unpaid: ${names(open)}`,
    noWinner:
      rows.every(({ after }) => after && resultText(after) === "lost") && "Every outcome lost, so nobody is paid",
    winners: winners.length > 1 && `Pay more than one outcome in full: ${names(winners)}`,
    lonelyTie: ties.length === 1 && `Only one outcome is in the dead heat: ${names(ties)}`,
    correction:
      changed.length > 0 &&
      `Take back what the present result paid, which can leave players in debt: ${names(changed)}`,
  };
  return Object.entries(found).flatMap(([name, text]) => (text ? { name, text } : []));
}
