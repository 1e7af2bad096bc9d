import { type Receipt, Receipts } from "../game/fair/receipts";

/** This browser's receipt of a seed: from the game that opened the page, or else from storage. */
export function findReceipt(commitment: string): Receipt | undefined {
  let ofGame: Receipt | undefined;
  try {
    ofGame = structuredClone((window.opener as Window | null)?.slotdReceipt?.(commitment));
  } catch {
    // The opener is of another site.
  }
  return ofGame ?? new Receipts().taken(commitment);
}
