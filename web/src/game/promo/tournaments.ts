import type { Tournament } from "../../generated/player";
import type { TournamentPush } from "../net/competitions";
import { Query } from "../net/query";
import type { PromoHost } from "./host";

/** The merchant's tournaments. A push does not say which place is the player's, so it only prompts a new read. */
export class Tournaments {
  readonly list: Query<Tournament[]>;
  /** For each prize that the player is known to have won, whether it was paid. */
  private readonly prizes = new Map<number, boolean>();

  constructor(private readonly host: PromoHost) {
    this.list = new Query({ load: host.api.tournaments, reachable: host.online });
    this.list.answer.subscribe((all = []) => this.trackPrizes(all));
  }

  get offered() {
    return !!this.list.answer.value?.length;
  }

  refresh() {
    this.list.refresh();
  }

  handlePush({ tournamentId, status }: TournamentPush) {
    const known = this.list.answer.peek()?.find((t) => t.tournamentId === tournamentId);
    if (this.host.isOpen()) {
      this.refresh();
    } else if (known?.status !== status || this.prizes.get(tournamentId) === false) {
      this.list.refreshSoon();
    }
  }

  private trackPrizes(all: Tournament[]) {
    for (const { tournamentId, status, mine } of all) {
      if (status === "settled" && mine.prize > 0 && this.prizes.get(tournamentId) !== !!mine.paid) {
        this.prizes.set(tournamentId, !!mine.paid);
        mine.paid ? this.host.paid() : this.host.expectPayment();
      }
    }
  }
}
