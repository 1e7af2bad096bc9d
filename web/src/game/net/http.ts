import type { Departure, ErrorBody, TopUp } from "../../generated/player";

/** The platform does not accept the token. */
export class Denied extends Error {
  get expired() {
    return this.message === "token expired";
  }

  /** Whether a seamless wallet turns the player away, so that a new token would not help. */
  get byMerchant() {
    return this.message === "the merchant refused the player";
  }
}

/** The platform understood a request, and would not do it. */
export class Refused extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

/** A path with those of the parameters that have a value. */
export function withQuery(path: string, parameters: Record<string, string | number | undefined>) {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Makes requests with a player's token. Each page adds its own routes. */
export class Http {
  private clockOffsetMs = 0;

  constructor(readonly token: string) {}

  /** The platform's time, to about a second. A device's own clock may be far out. */
  now() {
    return Date.now() + this.clockOffsetMs;
  }

  /** Has the balance sent back now, if that connection still has the session. */
  leave(client: string) {
    return this.post<Departure>("/leave", { client });
  }

  /** Has what the player has deposited at the casino brought in. */
  fetchTopUp(client: string) {
    return this.post<TopUp>("/fetch_top_up", { client });
  }

  protected get<Answer>(path: string) {
    return this.send<Answer>(path, {});
  }

  protected post<Answer>(path: string, body: object) {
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
