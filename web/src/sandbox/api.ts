import type { Units } from "../shared/money";

export type Health = "healthy" | "slow" | "failing" | "down" | "late";
export type WalletKind = "transfer" | "seamless";
/** Why a seamless wallet rejects a player's bets. */
export type Bar = "limit_reached" | "player_blocked";
export type Conduct = "healthy" | "slow" | "silent" | "lossy" | "wrong";
export type Language = "en" | "zh";

export interface Span {
  lowest: number;
  highest: number;
}

/** A game of the platform's `/games`; see docs/integrate/lobby.md. A product, such as sports, has only an id and a name. */
export interface Game {
  gameId: string;
  name: string;
  orientation?: "portrait" | "landscape" | "any";
  betLevels?: number[];
  rtp?: Partial<Span>;
  volatility?: Span;
  hitRate?: Span;
  largestWin?: number;
  features?: string[];
  jackpot?: { amount: number };
  thumbnails?: { square: string; wide: string };
  demoUrl?: string;
}

export interface Lobby extends Units {
  currencies: string[];
  games: Game[];
  products?: Game[];
}

export interface Setup {
  temporalUiUrl?: string;
}

export interface Workflow {
  type: string;
  id: string;
  url?: string;
}

export interface Transfer {
  id: string;
  kind: "deposit" | "cashout" | "rebate" | "bet" | "win" | "rollback" | "refund";
  status: "new" | "sent" | "rejected" | "done" | "failed" | "rolled_back";
  amount: number;
  attempts: number;
  lastError: string;
  createdAt: string;
  /** Null once the transfer is finished. */
  nextTryInSeconds: number | null;
  workflows: Workflow[];
}

/** A seamless wallet's bet, and the win or rollback that ends it. */
export interface Round {
  bet: Transfer;
  end?: Transfer;
}

/** The fault switches, and a player as the platform has them. */
export interface State {
  health: Health;
  /** Missing if the sandbox runs no odds provider. */
  provider?: Conduct;
  walletKind: WalletKind;
  provablyFair: boolean;
  /** That of the player's open session, which a switch does not change. */
  sessionKind?: WalletKind;
  walletBalance: number;
  transfers: Transfer[];
  rounds: Round[];
}

/** A player in the merchant's books. */
export interface Account {
  currency: string;
  balance: number;
  barred?: Bar;
  transfers: Booking[];
}

export interface Booking {
  req_id: string;
  status: "done" | "rejected";
  amount: number;
  /** What it did to the balance. */
  change: number;
}

const timeoutMs = 12_000;
const home = `${location.origin}/`;

async function call<Answer>(path: string, body?: object): Promise<Answer> {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...request, signal: AbortSignal.timeout(timeoutMs) }).catch(() => {
    throw new Error("the sandbox does not answer");
  });
  if (!response.ok) {
    const refusal: { error?: { message?: string } } = await response.json().catch(() => ({}));
    throw new Error(refusal.error?.message ?? `HTTP status ${response.status}`);
  }
  return response.json();
}

export const api = {
  setup: () => call<Setup>("/playground/setup"),
  state: (player: string) => call<State>(`/playground/state?${new URLSearchParams({ player })}`),
  setHealth: (health: Health) => call<unknown>("/playground/health", { health }),
  setWalletKind: (walletKind: WalletKind) => call<unknown>("/playground/wallet", { walletKind }),
  setProvablyFair: (provablyFair: boolean) => call<unknown>("/playground/fair", { provablyFair }),
  bar: (player: string, reason: Bar | "") => call<unknown>("/api/bar", { player, reason }),
  setConduct: (provider: Conduct) => call<unknown>("/playground/provider", { provider }),
  account: (player: string) => call<Account>(`/api/account?${new URLSearchParams({ player })}`),
  lobby: (currency: string) => call<Lobby>(`/api/games?${new URLSearchParams({ currency })}`),
  topUp: (player: string, amount: number, currency?: string) =>
    call<unknown>("/api/topup", { player, amount, currency }),
  announceTopUp: (player: string) => call<unknown>("/api/announce_topup", { player }),
  giveFreeRounds: (player: string, gameId: string, rounds: number, bet: number) =>
    call<unknown>("/api/free_rounds", { player, gameId, rounds, bet }),
  launch: (player: string, gameId: string, lang: Language) =>
    call<{ gameUrl: string }>("/api/launch", { player, gameId, lang, return_url: home, cashier_url: home }),
};

/** Says what could not be done, and why. */
export function explain(action: string, error: unknown): string {
  return `Could not ${action}: ${error instanceof Error ? error.message : String(error)}.`;
}
