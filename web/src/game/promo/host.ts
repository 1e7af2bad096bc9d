import type { Api } from "../net/api";

/** What a promotion needs from the rest of the page. */
export interface PromoHost {
  api: Api;
  uid(): number;
  online(): boolean;
  /** Whether the player has the promotions open. Otherwise most pushes are not worth a request. */
  isOpen(): boolean;
  /** A prize has reached the balance, so it must be read again. */
  paid(): void;
}
