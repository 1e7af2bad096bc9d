import { signal } from "@preact/signals";
import type { Award, AwardStatus, Campaign } from "../../generated/player";
import { awardStatuses, type DrawPush } from "../net/luckydraw";
import { Query } from "../net/query";
import type { PromoHost } from "./host";

const pollMs = 15_000;
const dayMs = 86_400_000;
/** The platform's clock is known to about a second. */
const clockSlackMs = 1000;

const ended = (c: Campaign): Campaign => ({ ...c, status: "ended", account: { ...c.account, drawsLeft: 0 } });

/** The merchant's campaigns as this player sees them, and the delivery status of each of their awards. */
export class Campaigns {
  readonly list: Query<Campaign[]>;
  private readonly statuses = signal<ReadonlyMap<number, AwardStatus>>(new Map());
  private listed = false;
  private timer?: number;

  constructor(private readonly host: PromoHost) {
    this.list = new Query({ load: host.api.campaigns, reachable: host.online });
    this.list.answer.subscribe((all) => all && this.trackList(all));
  }

  find(id: number) {
    return this.list.answer.peek()?.find((c) => c.campaignId === id);
  }

  statusOf(award: Award) {
    return this.statuses.value.get(award.awardId) ?? award.status;
  }

  handlePush({ campaignId, award }: DrawPush) {
    if (award) {
      this.trackAward(award);
    }
    if (this.host.isOpen() || !this.find(campaignId)) {
      this.list.refresh();
    }
  }

  /** Pushes and answers overtake each other, and an award only ever moves forward. */
  trackAward({ awardId, kind, status }: Award, inBalance = false) {
    const known = this.statuses.peek().get(awardId);
    if (known && awardStatuses.indexOf(status) <= awardStatuses.indexOf(known)) {
      return;
    }
    this.statuses.value = new Map(this.statuses.peek()).set(awardId, status);
    if (kind === "money" && status === "delivered" && !inBalance) {
      this.host.paid();
    }
  }

  private trackList(all: Campaign[]) {
    for (const award of all.flatMap((c) => c.awards)) {
      this.trackAward(award, !this.listed); // The balance from the connect already includes the first list's awards.
    }
    this.listed = true;
    this.scheduleRead(all);
  }

  /** A push can be lost, and there is none when a day ends. */
  private scheduleRead(all: Campaign[]) {
    clearTimeout(this.timer);
    if (all.length === 0) {
      return;
    }
    const now = this.host.api.now();
    const waits = all.flatMap((c) => [c.startsAt, c.endsAt]).map((moment) => Date.parse(moment) - now);
    const awaited = all
      .flatMap((c) => c.awards)
      .some((a) => a.status !== "delivered" && (a.kind === "money" || this.host.isOpen()));
    const waitMs = Math.min(awaited ? pollMs : dayMs, dayMs - (now % dayMs), ...waits.filter((ms) => ms > 0));
    this.timer = setTimeout(() => {
      this.list.refreshSoon();
      // That read may fail, so the clock ends a campaign here. Any change to the list schedules the next read.
      this.list.answer.value = all.map((c) =>
        c.status !== "ended" && Date.parse(c.endsAt) <= this.host.api.now() ? ended(c) : c,
      );
    }, waitMs + clockSlackMs);
  }
}
