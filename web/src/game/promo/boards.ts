import { signal } from "@preact/signals";
import type { BoardDay, Tier } from "../../generated/player";
import { type AttemptNews, attemptStatuses, type BoardNews } from "../net/competitions";
import { Live } from "./live";
import type { Venue } from "./venue";

const outcomeShownMs = 15_000;

const isBehind = (answer: BoardDay, shown: BoardDay) =>
  answer.date === shown.date ? answer.generation < shown.generation : answer.date < shown.date;

/** Pushes and answers overtake each other, and an attempt only ever moves forward. */
const isAhead = (a: AttemptNews, b: AttemptNews) =>
  (a.attemptId - b.attemptId ||
    attemptStatuses.indexOf(a.status) - attemptStatuses.indexOf(b.status) ||
    a.cost - b.cost) > 0;

const isOpen = (attempt?: AttemptNews) => attempt?.status === "running" || attempt?.status === "verifying";

/** The merchant's daily boards, and the player's attempt at them. A day is only ever replaced whole. */
export class Boards {
  readonly today: Live<BoardDay>;
  /** The day that the player has gone back to. */
  readonly earlier = signal<{ date: string; day: Live<BoardDay> } | undefined>(undefined);
  /** The player's last attempt of today. */
  readonly attempt = signal<AttemptNews | undefined>(undefined);
  private readonly justOver = signal(false);
  private outcomeTimer?: number;
  private midnightTimer?: number;

  constructor(private readonly venue: Venue) {
    this.today = this.follow();
    this.today.answer.subscribe((day) => day && this.noteDay(day));
  }

  get offered() {
    return !!this.today.answer.value?.rules;
  }

  /** The attempt that is worth a place on the main screen: one under way, or for a while one that has just ended. */
  get current() {
    return isOpen(this.attempt.value) || this.justOver.value ? this.attempt.value : undefined;
  }

  refresh() {
    this.today.refresh();
    this.earlier.peek()?.day.refresh();
  }

  /** Without a date, or with today's, it returns to today. */
  goTo(date?: string) {
    const isEarlier = date && date < (this.today.answer.peek()?.date ?? "");
    this.earlier.value = isEarlier ? { date, day: this.follow(date) } : undefined;
    this.earlier.peek()?.day.refresh();
  }

  async start(date: string, tier: Tier, number: number) {
    try {
      this.noteAttempt({ ...(await this.venue.api.startAttempt(tier, number)), date });
    } finally {
      this.today.refresh(); // A refusal means that what is on show is out of date.
    }
  }

  hear({ date }: BoardNews) {
    const earlier = this.earlier.peek();
    if (this.venue.watched()) {
      (earlier?.date === date ? earlier.day : this.today).refresh();
    } else if (!this.offered) {
      this.today.refreshSoon();
    }
  }

  hearOwn(attempt: AttemptNews) {
    this.noteAttempt(attempt);
    if (attempt.status === "verified") {
      this.venue.expectPayment();
    }
    this.hear(attempt);
  }

  private follow(date?: string) {
    return new Live({ load: () => this.venue.api.boards(date), reachable: this.venue.online, isBehind });
  }

  private noteDay({ date, endsAt, rules, mine }: BoardDay) {
    const last = mine?.attempts.at(-1);
    if (last) {
      this.noteAttempt({ ...last, date });
    } else if ((this.attempt.peek()?.date ?? date) < date) {
      this.attempt.value = undefined;
    }
    // Nothing is pushed when a day ends.
    clearTimeout(this.midnightTimer);
    if (rules) {
      this.midnightTimer = this.today.refreshSoon(Math.max(Date.parse(endsAt) - this.venue.api.now(), 0) + 1000);
    }
  }

  private noteAttempt(attempt: AttemptNews) {
    const known = this.attempt.peek();
    if (known && !isAhead(attempt, known)) {
      return;
    }
    this.attempt.value = attempt;
    clearTimeout(this.outcomeTimer);
    this.justOver.value = !!known && !isOpen(attempt);
    this.outcomeTimer = setTimeout(() => {
      this.justOver.value = false;
    }, outcomeShownMs);
  }
}
