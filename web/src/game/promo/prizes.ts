import { signal } from "@preact/signals";
import type { PaidPrize } from "../../generated/player";
import { Denied } from "../net/http";
import { Query } from "../net/query";
import type { PromoHost } from "./host";

/** How long a prize must be in view before the player counts as told. */
const readingMs = 2500;
const lookEveryMs = 500;
const retryMs = 5000;

/** The prizes that the player is to be told of. The platform lists each until some device has shown it. */
export class Prizes {
  readonly news = signal<PaidPrize[]>([]);
  private readonly unseen: Query<PaidPrize[]>;
  private readonly told = new Set<number>();

  constructor(private readonly host: PromoHost) {
    this.unseen = new Query({ load: host.api.prizes, reachable: host.online });
    this.unseen.answer.subscribe((all) => all && this.trackList(all));
  }

  refresh() {
    this.unseen.refresh();
  }

  /** The balance does not wait for the list, which an expired link cannot read. */
  handlePush() {
    this.host.paid();
    this.refresh();
  }

  /** For as long as the news is on the page. `inView` says whether the player can see it there. */
  watch(inView: () => boolean) {
    let [shown, shownMs] = [this.news.peek()[0]?.prizeId, 0];
    const timer = setInterval(() => {
      const untold = this.news.peek().find((prize) => !this.isTold(prize))?.prizeId;
      shownMs = untold && untold === shown && inView() ? shownMs + lookEveryMs : 0;
      shown = untold;
      if (shownMs >= readingMs) {
        this.markTold();
      }
    }, lookEveryMs);
    return () => {
      clearInterval(timer);
      this.news.value = this.news.peek().filter((prize) => !this.isTold(prize));
    };
  }

  dismiss() {
    this.markTold();
    this.news.value = [];
  }

  private isTold({ prizeId }: PaidPrize) {
    return this.told.has(prizeId);
  }

  private markTold() {
    for (const { prizeId } of this.news.peek()) {
      this.told.add(prizeId);
    }
    this.report();
  }

  /** What is being read stays, though the platform no longer lists it. */
  private trackList(all: PaidPrize[]) {
    this.news.value = [
      ...all.filter((prize) => !this.isTold(prize)),
      ...this.news.peek().filter((prize) => this.isTold(prize)),
    ];
    this.report();
  }

  /** The read that follows brings any that did not fit in the list, and shows whether this must be sent again. */
  private report() {
    const ids = this.unseen.answer.peek()?.flatMap((prize) => (this.isTold(prize) ? prize.prizeId : [])) ?? [];
    if (ids.length > 0) {
      this.host.api.prizesSeen(ids).then(
        () => this.refresh(),
        (error) => error instanceof Denied || this.unseen.refreshSoon(retryMs),
      );
    }
  }
}
