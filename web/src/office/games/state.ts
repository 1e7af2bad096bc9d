import type { Game } from "../../generated/admin";
import type { Tone } from "../ui/parts";

export type State = Game["merchants"][number]["state"];

export const states: Record<State, [Tone, string]> = {
  open: ["good", "Open"],
  maintenance: ["wait", "In maintenance"],
  no_bet_level: ["wait", "No bet level allowed"],
  disabled: ["plain", "Merchant disabled"],
  stopped: ["bad", "Stopped for everyone"],
  delisted: ["plain", "Delisted"],
};

export const merchantsIn = (game: Pick<Game, "merchants">, wanted: State) =>
  game.merchants.filter(({ state }) => state === wanted).map(({ merchantId }) => merchantId);

/** How a game stands over all merchants. It never reads as shut while a bet can be placed. */
export function overall(game: Pick<Game, "listed" | "stopped" | "merchants">): [Tone, string] {
  if (!game.listed || game.stopped) {
    return states[game.listed ? "stopped" : "delisted"];
  }
  const [open, disabled] = [merchantsIn(game, "open").length, merchantsIn(game, "disabled").length];
  const all = game.merchants.length;
  if (open > 0) {
    return open === all ? ["good", "Open to all"] : ["wait", `Open to ${open} of ${all}`];
  }
  if (disabled > 0) {
    return ["wait", "Open only to those inside"];
  }
  return ["wait", all > 0 && merchantsIn(game, "maintenance").length === all ? "In maintenance" : "Open to nobody"];
}
