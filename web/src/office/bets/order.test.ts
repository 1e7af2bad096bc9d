import { expect, test } from "vitest";
import type { BetRecord, FeedMessage, Ticket } from "../../generated/admin";
import { inOrder } from "./order";

const at = (seconds: string) => `2030-01-01T12:00:${seconds}Z`;

const message = (messageId: number, seconds: string): FeedMessage => ({
  messageId,
  kind: "bet_settlement",
  producer: 1,
  timestamp: 1,
  sender: "feed",
  receivedAt: at(seconds),
});

const record = (kind: BetRecord["kind"], seconds: string, messageId?: number): BetRecord => ({
  number: 1,
  kind,
  at: at(seconds),
  amount: 0,
  wallet: 0,
  debt: 0,
  basis: { legs: [{ standing: "decided", messageId }] },
});

const order = (messages: FeedMessage[], records: BetRecord[], ticket?: Ticket) =>
  inOrder({ messages, records, ticket }).map((step) => {
    if ("message" in step) {
      return step.message.messageId;
    }
    return "ticket" in step ? step.ticket : step.record.kind;
  });

test("steps within one millisecond keep their order", () => {
  expect(order([message(1, "01"), message(2, "01.0009")], [record("reserve", "01.000123")])).toEqual([1, "reserve", 2]);
});

test("the provider's answer comes before the decision of the same instant", () => {
  const ticket: Ticket = {
    ticketId: "",
    url: "",
    attempts: 2,
    answer: "accepted",
    reference: "",
    lastError: "",
    sentAt: at("02"),
    cancelSentAt: at("17"),
    answeredAt: at("18.5"),
  };
  expect(order([], [record("reserve", "01"), record("capture", "18.5")], ticket)).toEqual([
    "reserve",
    "sent",
    "cancelSent",
    "answered",
    "capture",
  ]);
});

test("an operation that waited for its lock still follows its message and the one before it", () => {
  const records = [record("capture", "03"), record("settle", "02", 7), record("recover", "02")];
  expect(order([message(7, "04")], records)).toEqual(["capture", 7, "settle", "recover"]);
});
