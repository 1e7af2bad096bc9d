import { signal } from "@preact/signals";
import type { BoardDay, Tier } from "../../generated/player";
import { type AttemptPush, attemptStatuses, type BoardPush } from "../net/competitions";
import { Query } from "../net/query";
import type { PromoHost } from "./host";

const outcomeShownMs = 15_000;

const isBehind = (answer: BoardDay, shown: BoardDay) =>
  answer.date === shown.date ? answer.generation < shown.generation : answer.date < shown.date;

/** Pushes and answers overtake each other, and an attempt only ever moves forward. */
const isAhead = (a: AttemptPush, b: AttemptPush) =>
  (a.attemptId - b.attemptId ||
    attemptStatuses.indexOf(a.status) - attemptStatuses.indexOf(b.status) ||
    a.cost - b.cost) > 0;

const isUnderWay = (attempt?: AttemptPush) => attempt?.status === "running" || attempt?.status === "verifying";

/** The merchant's daily boards, and the player's attempt at them. A day is only ever replaced whole. */
export class Boards {
  readonly today: Query<BoardDay>;
  /** The day that the player has gone back to. */
  readonly earlier = signal<{ date: string; day: Query<BoardDay> } | undefined>(undefined);
  /** The player's last attempt of today. */
  readonly attempt = signal<AttemptPush | undefined>(undefined);
  private readonly justOver = signal(false);
  private outcomeTimer?: number;
  private midnightTimer?: number;

  constructor(private readonly host: PromoHost) {
    this.today = this.queryFor();
    this.today.answer.subscribe((day) => day && this.trackDay(day));
  }

  get offered() {
    return !!this.today.answer.value?.rules;
  }

  /** The attempt that is worth a place on the main screen: one under way, or for a while one that has just ended. */
  get current() {
    return isUnderWay(this.attempt.value) || this.justOver.value ? this.attempt.value : undefined;
  }

  refresh() {
    this.today.refresh();
    this.earlier.peek()?.day.refresh();
  }

  /** Without a date, or with today's, it returns to today. */
  goTo(date?: string) {
    const isEarlier = date && date < (this.today.answer.peek()?.date ?? "");
    this.earlier.value = isEarlier ? { date, day: this.queryFor(date) } : undefined;
    this.earlier.peek()?.day.refresh();
  }

  async start(date: string, tier: Tier, number: number) {
    try {
      this.trackAttempt({ ...(await this.host.api.startAttempt(tier, number)), date });
    } finally {
      this.today.refresh(); // A refusal means that what is on show is out of date.
    }
  }

  handlePush({ date }: BoardPush) {
    const earlier = this.earlier.peek();
    if (this.host.isOpen()) {
      (earlier?.date === date ? earlier.day : this.today).refresh();
    } else if (!this.offered) {
      this.today.refreshSoon();
    }
  }

  handleAttemptPush(attempt: AttemptPush) {
    this.trackAttempt(attempt);
    this.handlePush(attempt);
  }

  private queryFor(date?: string) {
    return new Query({ load: () => this.host.api.boards(date), reachable: this.host.online, isBehind });
  }

  private trackDay({ date, endsAt, rules, mine }: BoardDay) {
    const last = mine?.attempts.at(-1);
    if (last) {
      this.trackAttempt({ ...last, date });
    } else if ((this.attempt.peek()?.date ?? date) < date) {
      this.attempt.value = undefined;
    }
    // Nothing is pushed when a day ends.
    clearTimeout(this.midnightTimer);
    if (rules) {
      this.midnightTimer = this.today.refreshSoon(Math.max(Date.parse(endsAt) - this.host.api.now(), 0) + 1000);
    }
  }

  private trackAttempt(attempt: AttemptPush) {
    const known = this.attempt.peek();
    if (known && !isAhead(attempt, known)) {
      return;
    }
    this.attempt.value = attempt;
    clearTimeout(this.outcomeTimer);
    this.justOver.value = !!known && !isUnderWay(attempt);
    this.outcomeTimer = setTimeout(() => {
      this.justOver.value = false;
    }, outcomeShownMs);
  }
}
