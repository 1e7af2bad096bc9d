import type { Tournament } from "../../generated/player";
import type { TournamentPush } from "../net/competitions";
import { Query } from "../net/query";
import type { PromoHost } from "./host";

/** The merchant's tournaments. A push does not say which place is the player's, so it only prompts a new read. */
export class Tournaments {
  readonly list: Query<Tournament[]>;

  constructor(private readonly host: PromoHost) {
    this.list = new Query({ load: host.api.tournaments, reachable: host.online });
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
    } else if (known?.status !== status) {
      this.list.refreshSoon();
    }
  }
}
