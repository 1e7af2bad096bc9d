// The messages between a page and the one that frames it; see docs/integrate/frame.md.

import type { ReadonlySignal } from "@preact/signals";
import type { Rules, Step } from "../generated/player";

export const isFramed = () => window.parent !== window;

/** For the messages that say nothing of the player, and so go to any parent. */
export function tellAnyParent(type: "ready" | "cashier" | "leave") {
  window.parent.postMessage({ type: `slotd:${type}` }, "*");
}

/** What a parent may see of a page, and ask of it. */
export interface FramedPage {
  /** The one on screen, which has no win that the player is still to see. */
  balance: ReadonlySignal<number | undefined>;
  stopAutoplay?(): void;
  refresh(): void;
}

type Round = Pick<Step, "roundId" | "bet" | "grantId">;

/**
 * Talks to a parent that is the merchant's. Any site can frame a casino's link that redirects here, without ever
 * seeing the token. So a parent counts only if it has the origin of a link that the merchant gave.
 */
export class Frame {
  private readonly origins: string[];
  private round?: Round;

  constructor(private readonly rules: Pick<Rules, "returnUrl" | "cashierUrl" | "currency" | "decimals" | "demo">) {
    const links = isFramed() ? [rules.returnUrl ?? "", rules.cashierUrl ?? ""] : [];
    const origins = new Set(links.flatMap(webOrigin));
    // A browser drops a message for another origin by itself, but complains. Some can say which the parent's is.
    const parent = location.ancestorOrigins?.[0] ?? "null";
    this.origins = [...origins].filter((origin) => parent === "null" || origin === parent);
  }

  serve(page: FramedPage) {
    if (!isFramed()) {
      return;
    }
    addEventListener("message", ({ source, origin, data }: MessageEvent<{ type?: unknown } | null | undefined>) => {
      if (source !== window.parent || !this.origins.includes(origin)) {
        return;
      }
      if (data?.type === "slotd:stop_autoplay") {
        page.stopAutoplay?.();
      } else if (data?.type === "slotd:refresh") {
        this.tellBalance(page.balance.value);
        page.refresh();
      }
    });
    tellAnyParent("ready");
    page.balance.subscribe((balance) => this.tellBalance(balance));
  }

  /** A round that is taken up again after a reconnect is told of once. */
  roundStarted({ roundId, bet, grantId }: Round) {
    if (this.round?.roundId !== roundId) {
      this.roundEnded();
      this.round = { roundId, bet, ...(grantId && { grantId }) };
      this.tell("round_started", this.round);
    }
  }

  /** The win is for a round that the player has seen to its end. */
  roundEnded(win?: number) {
    if (this.round) {
      this.tell("round_ended", win === undefined ? this.round : { ...this.round, win });
      this.round = undefined;
    }
  }

  private tellBalance(balance: number | undefined) {
    const { currency, decimals, demo } = this.rules;
    if (balance !== undefined) {
      this.tell("balance", { balance, currency, decimals, ...(demo && { demo: true }) });
    }
  }

  private tell(type: string, fields: object) {
    for (const origin of this.origins) {
      window.parent.postMessage({ type: `slotd:${type}`, ...fields }, origin);
    }
  }
}

export const isWebLink = (link: string) => /^https?:/i.test(link);

/** An app's link has none. */
function webOrigin(link: string) {
  try {
    return isWebLink(link) ? [new URL(link).origin] : [];
  } catch {
    return []; // A browser is stricter about a host than the platform is.
  }
}
