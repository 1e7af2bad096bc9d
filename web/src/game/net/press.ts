import { newReqId } from "./reqid";

/** `at` is when it was made. It is dropped once a connect with this press has succeeded. */
type SavedPress = { id: string; at?: number };

/**
 * A press is the player's own act of opening the game here: following its link, or choosing "Play here". Every
 * connect carries its id, so that an automatic reconnect cannot take the session from a device opened later.
 *
 * It is saved in the tab's history entry. So a reload, which a browser may make by itself, is not a new press, while
 * a newly opened address is.
 */
export class Press {
  private saved: SavedPress | undefined = history.state?.press;

  get id() {
    return this.saved?.id;
  }

  /** The fields that a connect sends about it. */
  get data() {
    const { id, at } = this.saved ?? {};
    return at === undefined ? { pressId: id, auto: true } : { pressId: id, pressAgeMs: Math.max(Date.now() - at, 0) };
  }

  renew() {
    this.save({ id: newReqId(), at: Date.now() });
  }

  admitted() {
    if (this.saved?.at !== undefined) {
      this.save({ id: this.saved.id });
    }
  }

  private save(press: SavedPress) {
    this.saved = press;
    history.replaceState({ press }, "");
  }
}
