import type { StaffRequest } from "../../generated/admin";
import { me } from "../api/client";

/** What somebody has changed in a form. What they left alone is not in it, so it undoes nobody else's change. */
export interface Work {
  form: string;
  /** The idempotency key. */
  key: string;
  at: number;
  typed: Record<string, string>;
  /** What is in no field, such as the rows of a list. */
  state: Record<string, unknown>;
  /** What the form was filled in from, if it must know whether that has changed since. */
  basis?: unknown;
  /** How often it has been sent without a clear answer. */
  unanswered?: number;
  /** It goes out of date within minutes, as odds do. */
  brief?: boolean;
  /** Set once it has been sent, and waits for a second person. */
  request?: number;
}

const keptMs = 7 * 86_400_000;
const brieflyMs = 5 * 60_000;
const mostKept = 40;

/** One member of staff's unfinished work, in this browser. */
export class Shelf {
  private readonly place: string;

  constructor(member = me.peek()?.name) {
    this.place = `slotd.drafts.${member}`;
  }

  all(): Work[] {
    try {
      const stored: Work[] = JSON.parse(localStorage.getItem(this.place) ?? "[]");
      const lifeOf = (work: Work) => (work.brief && !work.unanswered && !work.request ? brieflyMs : keptMs);
      return stored.filter((work) => work.at > Date.now() - lifeOf(work));
    } catch {
      return [];
    }
  }

  /** A form has one unsent work at most, and any number that wait or got no answer. */
  put(work: Work) {
    const isReplaced = (other: Work) =>
      other.key === work.key || (other.form === work.form && !other.request && !other.unanswered && !work.request);
    this.store([work, ...this.all().filter((other) => !isReplaced(other))]);
  }

  drop(gone: (work: Work) => boolean) {
    this.store(this.all().filter((work) => !gone(work)));
  }

  private store(all: Work[]) {
    try {
      localStorage.setItem(this.place, JSON.stringify(all.slice(0, mostKept)));
    } catch {
      // The storage is full or forbidden, and forms work without it.
    }
  }
}

/** Keeps what was typed for a request that waits, so that its form can offer it again after a rejection. */
export function keepUntilDecided({ id, key, status }: StaffRequest) {
  const shelf = new Shelf();
  const work = shelf.all().find((other) => other.key === key);
  if (work && status === "waiting") {
    shelf.put({ ...work, request: id });
  }
}

/** Whether the work that made a request had been sent before, without an answer. */
export const wasSentBefore = ({ key }: StaffRequest) =>
  new Shelf().all().some((work) => work.key === key && (work.unanswered ?? 0) > 1);
