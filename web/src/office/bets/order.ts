import type { BetDossier, BetRecord, FeedMessage } from "../../generated/admin";

export type TicketStep = "sent" | "cancelSent" | "answered";

/** One thing that happened to a bet. */
export type Step = { at: string } & ({ message: FeedMessage } | { ticket: TicketStep } | { record: BetRecord });

/** A Date keeps only milliseconds, and several steps can share one. */
function microseconds(at: string): number {
  const fraction = /\.(\d+)/.exec(at)?.[1] ?? "";
  return Date.parse(at.replace(/\.\d+/, "")) * 1000 + Number(fraction.padEnd(6, "0").slice(0, 6));
}

/** A bet's messages, ticket events and operations in one order. At one instant, a cause comes before its effect. */
export function inOrder({ messages, ticket, records }: Pick<BetDossier, "messages" | "ticket" | "records">): Step[] {
  const timed: [time: number, step: Step][] = messages.map((message) => [
    microseconds(message.receivedAt),
    { at: message.receivedAt, message },
  ]);
  for (const step of ["sent", "cancelSent", "answered"] as const) {
    const at = ticket?.[`${step}At`];
    if (at) {
      timed.push([microseconds(at), { at, ticket: step }]);
    }
  }
  // An operation is timed as it begins to wait for its wallet's lock, which can be before what it then follows.
  let latest = 0;
  for (const record of records) {
    const causes = messages.filter((m) => record.basis.legs?.some((leg) => leg.messageId === m.messageId));
    latest = Math.max(latest, microseconds(record.at), ...causes.map((m) => microseconds(m.receivedAt)));
    timed.push([latest, { at: record.at, record }]);
  }
  return timed.toSorted(([a], [b]) => a - b).map(([, step]) => step);
}
