// Which of the plain theme's pictures each symbol of a game gets.

import type { Paytable } from "../../generated/player";
import { spinRules } from "../ui/rules/spin";

const pictures = {
  wild: ["wild", "wild2", "wild3", "wild4"],
  freeSpins: ["scatter", "scatter2"],
  boxes: ["chest"],
  wheel: ["wheel"],
  scatter: ["star", "star2"],
  cash: ["cash"],
  multiplier: ["multiplier"],
  ordinary: Array.from({ length: 20 }, (_, i) => `gem${String(i + 1).padStart(2, "0")}`),
};

type Role = keyof typeof pictures;

/** A symbol that is wild only in free spins stays a gem: its picture would promise too much in a paid spin. */
function rolesOf(paytable: Paytable): (symbol: string) => Role {
  const [main, free] = [spinRules(paytable, false), spinRules(paytable, true)];
  return (symbol) => {
    const scatter = main.scatters.get(symbol);
    if (main.wilds.has(symbol)) {
      return "wild";
    }
    if (scatter?.spins) {
      return "freeSpins";
    }
    if (scatter?.prizes) {
      return Array.isArray(scatter.prizes) ? "boxes" : "wheel";
    }
    if (scatter || (free.scatters.has(symbol) && !paytable.pays[symbol])) {
      return "scatter";
    }
    if (symbol === paytable.feature?.holdAndWin?.symbol) {
      return "cash";
    }
    return [main, free].some((spin) => spin.multiplierSymbol?.symbol === symbol) ? "multiplier" : "ordinary";
  };
}

/** The symbols of a role take its pictures in turn, and start again when there are no more. */
export function plainPictures(paytable: Paytable): Map<string, string | undefined> {
  const roleOf = rolesOf(paytable);
  return new Map(
    paytable.symbols.map((symbol) => {
      const role = roleOf(symbol);
      const place = paytable.symbols.filter((other) => roleOf(other) === role).indexOf(symbol);
      return [symbol, pictures[role][place % pictures[role].length]];
    }),
  );
}
