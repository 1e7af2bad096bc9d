import type { Tournament } from "../../generated/player";
import type { TournamentNews } from "../net/competitions";
import { Live } from "./live";
import type { Venue } from "./venue";

/** The merchant's tournaments. A push does not say which place is the player's, so it only prompts a new read. */
export class Tournaments {
  readonly list: Live<Tournament[]>;
  /** For each prize that the player is known to have won, whether it was paid. */
  private readonly prizes = new Map<number, boolean>();

  constructor(private readonly venue: Venue) {
    this.list = new Live({ load: venue.api.tournaments, reachable: venue.online });
    this.list.answer.subscribe((all = []) => this.notePrizes(all));
  }

  get offered() {
    return !!this.list.answer.value?.length;
  }

  refresh() {
    this.list.refresh();
  }

  hear({ tournamentId, status }: TournamentNews) {
    const known = this.list.answer.peek()?.find((t) => t.tournamentId === tournamentId);
    if (this.venue.watched()) {
      this.refresh();
    } else if (known?.status !== status || this.prizes.get(tournamentId) === false) {
      this.list.refreshSoon();
    }
  }

  private notePrizes(all: Tournament[]) {
    for (const { tournamentId, status, mine } of all) {
      if (status === "settled" && mine.prize > 0 && this.prizes.get(tournamentId) !== !!mine.paid) {
        this.prizes.set(tournamentId, !!mine.paid);
        mine.paid ? this.venue.paid() : this.venue.expectPayment();
      }
    }
  }
}
