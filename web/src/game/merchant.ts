import type { Rules } from "../generated/player";
import { Cashier } from "./cashier";
import { Frame } from "./frame";
import type { Api } from "./net/api";
import type { Link } from "./net/link";
import type { SpinLoop } from "./play/spinloop";

/** Joins a game to its merchant's cashier, and to the page that frames it. */
export function joinMerchant(rules: Rules, api: Api, link: Link, loop: SpinLoop): Cashier {
  const endRefusal = () => loop.notice.peek()?.reason === "insufficient_balance" && loop.dismiss();
  const cashier = new Cashier(rules.cashierUrl, api, link, {
    restingBalance: () => (loop.waitingFor.value === "bet" ? loop.balance.value : undefined),
    isBroke: (balance) => balance < Math.min(...rules.betLevels) && loop.free.playable.peek().length === 0,
    hold() {
      loop.hold();
      endRefusal();
    },
    refresh() {
      loop.refreshBalance();
      endRefusal();
    },
  });
  const frame = new Frame(rules);
  loop.watcher = frame;
  frame.serve({ balance: loop.balance, stopAutoplay: () => loop.hold(), refresh: () => cashier.refresh() });
  return cashier;
}
