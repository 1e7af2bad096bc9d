export type Health = "healthy" | "slow" | "failing" | "down";
export type Conduct = "healthy" | "slow" | "silent" | "lossy" | "wrong";
export type Language = "en" | "zh";

export interface Game {
  id: string;
  name: string;
  orientation: "portrait" | "landscape" | "any";
}

export interface Setup {
  currency: string;
  decimals: number;
  games: Game[];
  temporalUiUrl?: string;
}

export interface Workflow {
  type: string;
  id: string;
  url?: string;
}

export interface Transfer {
  id: string;
  kind: "deposit" | "cashout";
  status: "new" | "sent" | "rejected" | "done" | "failed";
  amount: number;
  attempts: number;
  lastError: string;
  createdAt: string;
  /** Null once the transfer is finished. */
  nextTryInSeconds: number | null;
  workflows: Workflow[];
}

/** The fault switches, and a player as the platform has them. */
export interface State {
  health: Health;
  /** Missing if the sandbox runs no odds provider. */
  provider?: Conduct;
  walletBalance: number;
  transfers: Transfer[];
}

/** A player in the merchant's books. */
export interface Account {
  balance: number;
  transfers: { req_id: string; status: "done" | "rejected"; amount: number }[];
}

const timeoutMs = 12_000;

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
  setConduct: (provider: Conduct) => call<unknown>("/playground/provider", { provider }),
  account: (player: string) => call<Account>(`/api/account?${new URLSearchParams({ player })}`),
  topUp: (player: string, amount: number) => call<unknown>("/api/topup", { player, amount }),
  launch: (player: string, gameId: string, lang: Language) =>
    call<{ gameUrl: string }>("/api/launch", { player, gameId, lang, return_url: `${location.origin}/` }),
};

/** Says what could not be done, and why. */
export function explain(action: string, error: unknown): string {
  return `Could not ${action}: ${error instanceof Error ? error.message : String(error)}.`;
}
