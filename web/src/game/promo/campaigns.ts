import { signal } from "@preact/signals";
import type { Award, AwardStatus, Campaign } from "../../generated/player";
import { awardStatuses, type DrawNews } from "../net/luckydraw";
import { Live } from "./live";
import type { Venue } from "./venue";

const pollMs = 15_000;
const dayMs = 86_400_000;
/** The platform's clock is known to about a second. */
const clockSlackMs = 1000;

/** The merchant's campaigns as this player finds them, and how far each of their awards has come. */
export class Campaigns {
  readonly list: Live<Campaign[]>;
  private readonly statuses = signal<ReadonlyMap<number, AwardStatus>>(new Map());
  private listed = false;
  private timer?: number;

  constructor(private readonly venue: Venue) {
    this.list = new Live({ load: venue.api.campaigns, reachable: venue.online });
    this.list.answer.subscribe((all) => all && this.noteList(all));
  }

  find(id: number) {
    return this.list.answer.peek()?.find((c) => c.campaignId === id);
  }

  statusOf(award: Award) {
    return this.statuses.value.get(award.awardId) ?? award.status;
  }

  hear({ campaignId, award }: DrawNews) {
    if (award) {
      this.note(award);
    }
    if (this.venue.watched() || !this.find(campaignId)) {
      this.list.refresh();
    }
  }

  /** Pushes and answers overtake each other, and an award only ever moves forward. */
  note({ awardId, kind, status }: Award, inBalance = false) {
    const known = this.statuses.peek().get(awardId);
    if (known && awardStatuses.indexOf(status) <= awardStatuses.indexOf(known)) {
      return;
    }
    this.statuses.value = new Map(this.statuses.peek()).set(awardId, status);
    if (kind === "money" && status === "delivered" && !inBalance) {
      this.venue.paid();
    }
  }

  private noteList(all: Campaign[]) {
    for (const award of all.flatMap((c) => c.awards)) {
      this.note(award, !this.listed); // Connecting has just told the balance.
    }
    this.listed = true;
    this.planRead(all);
  }

  /** A push can be lost, and there is none when a campaign starts or ends, or the day does. */
  private planRead(all: Campaign[]) {
    clearTimeout(this.timer);
    if (all.length === 0) {
      return;
    }
    const now = this.venue.api.now();
    const waits = all.flatMap((c) => [c.startsAt, c.endsAt]).map((moment) => Date.parse(moment) - now);
    const awaited = all
      .flatMap((c) => c.awards)
      .some((a) => a.status !== "delivered" && (a.kind === "money" || this.venue.watched()));
    const waitMs = Math.min(awaited ? pollMs : dayMs, dayMs - (now % dayMs), ...waits.filter((ms) => ms > 0));
    this.timer = setTimeout(() => {
      this.list.refreshSoon();
      this.planRead(all); // In case that read fails.
    }, waitMs + clockSlackMs);
  }
}
