// What the page asks over HTTP; see docs/openapi-player.yaml.

import type {
  Attempt,
  Award,
  BoardDay,
  CampaignList,
  EntryPage,
  PrizeList,
  Receipt,
  Replay,
  RoundPage,
  Rules,
  Seeds,
  SharedReplay,
  Tier,
  TournamentList,
} from "../../generated/player";
import { Http, withQuery } from "./http";

export class Api extends Http {
  rules = () => this.get<Rules>("/rules");
  history = (before?: number) => this.get<RoundPage>(withQuery("/history", { before }));
  statement = (before?: number) => this.get<EntryPage>(withQuery("/statement", { before }));
  replay = (roundId: number) => this.get<Replay>(`/replay?roundId=${roundId}`);
  sharedReplay = () => this.get<SharedReplay>("/shared_replay");
  /** With the id of the connection that is playing, an expired token will do. */
  seeds = (client?: string) => this.get<Seeds>(withQuery("/seeds", { client }));
  chooseSeed = (commitment: string, clientSeed: string, client?: string) =>
    this.post<Seeds>(withQuery("/seeds", { client }), { commitment, clientSeed });
  tournaments = async () => (await this.get<TournamentList>("/tournaments")).tournaments;
  boards = (date?: string) => this.get<BoardDay>(date ? `/boards?date=${date}` : "/boards");
  boardReplay = (attemptId: number) => this.get<SharedReplay>(`/board_replay?attemptId=${attemptId}`);
  /** The number says which of the tier's attempts it is, so asking twice starts one. */
  startAttempt = (board: Tier, number: number) => this.post<Attempt>("/board_attempt", { board, number });
  campaigns = async () => (await this.get<CampaignList>("/campaigns")).campaigns;
  checkIn = (campaignId: number) => this.post<Receipt>("/check_in", { campaignId });
  buy = (campaignId: number, sku: string, reqId: string) => this.post<Receipt>("/buy", { campaignId, sku, reqId });
  draw = (campaignId: number, reqId: string) => this.post<Award>("/draw", { campaignId, reqId });
  prizes = async () => (await this.get<PrizeList>("/prizes")).prizes;
  prizesSeen = (prizeIds: number[]) => this.post<object>("/prizes_seen", { prizeIds });
}
