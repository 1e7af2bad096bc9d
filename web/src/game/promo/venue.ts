import type { Api } from "../net/api";

/** What a promotion needs from the rest of the page. */
export interface Venue {
  api: Api;
  uid(): number;
  online(): boolean;
  /** Whether the player has the promotions open. Otherwise most news is not worth a request. */
  watched(): boolean;
  /** Money has reached the balance without a command. */
  paid(): void;
  /** Money is about to. */
  expectPayment(): void;
}
