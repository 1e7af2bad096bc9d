import { newReqId } from "./reqid";

/** `at` is there until the press has been admitted. */
type Kept = { id: string; at?: number };

/**
 * The player's last act of opening the game here. Every connect names it, so that the platform can refuse one that
 * would take the session from a later press. It is kept in the tab's history entry: a reload, which a browser may
 * make by itself, goes on with it, and a newly opened address has none.
 */
export class Press {
  private kept: Kept | undefined = history.state?.press;

  get id() {
    return this.kept?.id;
  }

  /** Its part of the connect data. */
  get data() {
    const { id, at } = this.kept ?? {};
    return at === undefined ? { pressId: id, auto: true } : { pressId: id, pressAgeMs: Math.max(Date.now() - at, 0) };
  }

  renew() {
    this.keep({ id: newReqId(), at: Date.now() });
  }

  admitted() {
    if (this.kept?.at !== undefined) {
      this.keep({ id: this.kept.id });
    }
  }

  private keep(press: Kept) {
    this.kept = press;
    history.replaceState({ press }, "");
  }
}
