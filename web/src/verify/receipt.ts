import { type Receipt, Receipts } from "../game/fair/receipts";

/** This browser's receipts: those of the game that opened the page, and those in storage. */
function allReceipts(): Receipts[] {
  try {
    const ofGame = (window.opener as Window | null)?.slotdReceipts;
    return ofGame ? [ofGame, new Receipts()] : [new Receipts()];
  } catch {
    return [new Receipts()]; // The opener is of another site.
  }
}

export function findReceipt(commitment: string): Receipt | undefined {
  return structuredClone(
    allReceipts()
      .map((receipts) => receipts.taken(commitment))
      .find(Boolean),
  );
}

export const seenRounds = () => structuredClone(allReceipts().flatMap((receipts) => receipts.seen));

/** Notes that the player has had a seed revealed themselves. */
export function giveUp(commitment: string) {
  for (const receipts of allReceipts()) {
    receipts.giveUp(commitment);
  }
}
