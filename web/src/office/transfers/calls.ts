import type { Transfer } from "../../generated/admin";

/**
 * As much of an id's start as tells it from others, which is what a search takes. The id of a seamless wallet's call
 * is a UUIDv7, which begins with the time, and a bet shares its first 18 characters with the call that ends it.
 */
export const shortId = (id: string) => id.slice(0, id[14] === "7" ? 23 : 8);

/** Whether a call's roundId is that of a slot round. The merchant is given one for a sports bet too, and for a bet that buys nothing. */
export const hasSlotRound = ({ kind, status, gameId }: Pick<Transfer, "kind" | "status" | "gameId">) =>
  gameId !== "sports" && (kind === "win" || (kind === "bet" && status === "done"));

/** Leaves out bets, which are money that comes from a merchant. */
export const outgoing = <T extends Pick<Transfer, "kind">>(all: T[]) => all.filter(({ kind }) => kind !== "bet");
