// What the page asks over HTTP; see docs/openapi-player.yaml.

import type {
  Attempt,
  Award,
  BoardDay,
  CampaignList,
  EntryPage,
  ErrorBody,
  Receipt,
  Replay,
  RoundPage,
  Rules,
  SharedReplay,
  Tier,
  TournamentList,
} from "../../generated/player";

/** The platform does not accept the token. */
export class Denied extends Error {
  get expired() {
    return this.message === "token expired";
  }
}

/** The platform understood a request, and would not do it. */
export class Refused extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

export class Api {
  private clockOffsetMs = 0;

  constructor(readonly token: string) {}

  rules = () => this.get<Rules>("/rules");
  history = (before?: number) => this.get<RoundPage>(paged("/history", before));
  statement = (before?: number) => this.get<EntryPage>(paged("/statement", before));
  replay = (roundId: number) => this.get<Replay>(`/replay?roundId=${roundId}`);
  sharedReplay = () => this.get<SharedReplay>("/shared_replay");
  tournaments = async () => (await this.get<TournamentList>("/tournaments")).tournaments;
  boards = (date?: string) => this.get<BoardDay>(date ? `/boards?date=${date}` : "/boards");
  boardReplay = (attemptId: number) => this.get<SharedReplay>(`/board_replay?attemptId=${attemptId}`);
  /** The number says which of the tier's attempts it is, so asking twice starts one. */
  startAttempt = (board: Tier, number: number) => this.post<Attempt>("/board_attempt", { board, number });
  campaigns = async () => (await this.get<CampaignList>("/campaigns")).campaigns;
  checkIn = (campaignId: number) => this.post<Receipt>("/check_in", { campaignId });
  buy = (campaignId: number, sku: string, reqId: string) => this.post<Receipt>("/buy", { campaignId, sku, reqId });
  draw = (campaignId: number, reqId: string) => this.post<Award>("/draw", { campaignId, reqId });

  /** The platform's time, to about a second. A device's own clock may be far out. */
  now() {
    return Date.now() + this.clockOffsetMs;
  }

  private get<Answer>(path: string) {
    return this.send<Answer>(path, {});
  }

  private post<Answer>(path: string, body: object) {
    const headers = { "Content-Type": "application/json" };
    return this.send<Answer>(path, { method: "POST", headers, body: JSON.stringify(body) });
  }

  private async send<Answer>(path: string, request: RequestInit): Promise<Answer> {
    if (!/^[\w.-]+$/.test(this.token)) {
      throw new Denied(); // It may not even fit in a header.
    }
    const response = await fetch(path, {
      ...request,
      headers: { ...request.headers, Authorization: `Bearer ${this.token}` },
      signal: AbortSignal.timeout(15_000),
    });
    this.clockOffsetMs = Date.parse(response.headers.get("Date") ?? "") - Date.now() || 0;
    if ([401, 403, 404, 409, 422].includes(response.status)) {
      const { error }: ErrorBody = await response.json();
      throw response.status === 401 ? new Denied(error.message) : new Refused(error.code);
    }
    if (!response.ok) {
      throw new Error(`HTTP status ${response.status}`);
    }
    return response.json();
  }
}

const paged = (path: string, before?: number) => (before ? `${path}?before=${before}` : path);
