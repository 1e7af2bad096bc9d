import type { AwardLabel, Prize } from "../../generated/admin";
import { count, counted } from "../format";
import { money } from "../money";

export function worth({ kind, amount, upTo, freeRounds }: AwardLabel, currency: string): string {
  switch (kind) {
    case "money":
      return money(amount, currency);
    case "points":
      return upTo ? `${count(amount)} to ${counted(upTo, "point")}` : counted(amount, "point");
    case "draws":
      return counted(amount, "draw");
    case "free_rounds":
      return `${counted(amount, "free round")} at ${money(freeRounds?.bet ?? 0, currency)} in ${freeRounds?.gameId}, for ${counted(freeRounds?.days ?? 0, "day")}`;
    case "goods":
      return `Goods × ${count(amount)}`;
    case "nothing":
      return "Nothing";
  }
}

export const costOf = (prize: Prize) =>
  prize.kind === "money" ? prize.amount : prize.freeRounds ? prize.amount * prize.freeRounds.bet : (prize.cost ?? 0);

/** An award or a SKU: players know it by its name, and the rest of the plan by its code. */
export const Named = ({ name, code }: { name: string; code: string }) => (
  <>
    <bdi class="strong">{name}</bdi> <code class="aside">{code}</code>
  </>
);
