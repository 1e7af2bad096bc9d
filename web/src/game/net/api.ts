// What the page asks over HTTP.

import type { Attempt, BoardDay, Tier, Tournament } from "./competitions";
import type { Award, Campaign, Receipt } from "./luckydraw";
import type { Step } from "./protocol";

/** Maps a count, as text, to a pay in hundredths of the bet or to a number of spins. */
export type ByCount = Record<string, number>;

export interface Paytable {
  gameId: string;
  grid: { rows: number; cols: number };
  symbols: string[];
  pays: Record<string, ByCount>;
  scatterPays?: ByCount;
  betUnits?: number;
  ways?: number;
  cascade?: { enabled: boolean; multipliers?: number[]; scatters?: "first" | "every" };
  feature?: {
    freeSpin?: {
      scatter?: number;
      spins?: number;
      awards?: ByCount;
      multiplier?: number;
      retrigger?: boolean;
      maxSpins?: number;
    };
  };
  jackpot?: { contribution: number; fullBet?: number; trigger: { symbol: string; count: number } };
  maxWinX?: number;
}

export interface GameMath {
  paytable: Paytable;
  paylines: number[][];
}

/** What the merchant's regulator asks of play. A zero sets no rule. */
export interface Market {
  minSpinMs: number;
  maxBet: number;
  noAutoplay: boolean;
  dailyLossLimit: number;
  sessionClock: boolean;
  netPosition: boolean;
  realityCheckMinutes: number;
  /** Zero means 30. */
  breakMinutes: number;
}

export interface Rules extends GameMath {
  name: string;
  currency: string;
  betLevels: number[];
  jackpotSeed: number;
  rtp: { mode: "water" | "fixed"; target?: number; lowest?: number; highest?: number };
  roundTimeoutSeconds: number;
  market: Market;
  rebateRate?: number;
  wsUrl: string;
  returnUrl?: string;
  nickname: string;
  lang: string;
}

export interface Round {
  roundId: number;
  gameId: string;
  at: string;
  status: "open" | "settled" | "timed_out";
  bet: number;
  win: number;
}

export interface Entry {
  at: string;
  subject: string;
  amount: number;
  balanceAfter: number;
  roundId?: number;
}

export interface Replay extends Round, GameMath {
  steps: Step[];
}

export interface SharedReplay extends Replay {
  name: string;
  currency: string;
  lang: string;
}

export interface Page<Item> {
  items: Item[];
  next?: number;
}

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
  history = (before?: number) => this.get<Page<Round>>(paged("/history", before));
  statement = (before?: number) => this.get<Page<Entry>>(paged("/statement", before));
  replay = (roundId: number) => this.get<Replay>(`/replay?roundId=${roundId}`);
  sharedReplay = () => this.get<SharedReplay>("/shared_replay");
  tournaments = async () => (await this.get<{ tournaments: Tournament[] }>("/tournaments")).tournaments;
  boards = (date?: string) => this.get<BoardDay>(date ? `/boards?date=${date}` : "/boards");
  boardReplay = (attemptId: number) => this.get<SharedReplay>(`/board_replay?attemptId=${attemptId}`);
  /** The number says which of the tier's attempts it is, so asking twice starts one. */
  startAttempt = (board: Tier, number: number) => this.post<Attempt>("/board_attempt", { board, number });
  campaigns = async () => (await this.get<{ campaigns: Campaign[] }>("/campaigns")).campaigns;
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
      const { error }: { error: { code: string; message: string } } = await response.json();
      throw response.status === 401 ? new Denied(error.message) : new Refused(error.code);
    }
    if (!response.ok) {
      throw new Error(`HTTP status ${response.status}`);
    }
    return response.json();
  }
}

const paged = (path: string, before?: number) => (before ? `${path}?before=${before}` : path);
