import { signal } from "@preact/signals";
import type { ErrorBody, Me, Role } from "../../generated/admin";
import { NoAnswer, Refusal } from "../form/refusal";
import { refresh } from "./refresh";

const timeoutMs = 30_000;
const uploadTimeoutMs = 6 * 60_000;
const roles: Role[] = ["viewer", "operator", "admin"];

/** Who is logged in: null for nobody, and undefined until the server has said. */
export const me = signal<Me | null>();
/** Why the log-in form is back. */
export const logoutReason = signal("");

export const hasRole = (role: Role) => !!me.value && roles.indexOf(me.value.role) >= roles.indexOf(role);

export function endLogin(why: string) {
  logoutReason.value = why;
  me.value = null;
}

async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const caller = me.peek();
  const failure = (what: string) => new NoAnswer(body ? `${what}, so this may or may not have been done` : what);
  const response = await fetch(`/api${path}`, {
    method,
    headers: body && { "Content-Type": "application/json", "X-CSRF-Token": caller?.csrf ?? "" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(path === "/math" ? uploadTimeoutMs : timeoutMs),
  }).catch(() => {
    throw failure(body ? "no answer came" : "the server does not answer");
  });
  if (response.ok) {
    return response.json().catch(() => {
      throw failure("the server's answer was cut short");
    });
  }
  // The page has offered something that the member's role, or the facts, no longer allow.
  if (body && [403, 409].includes(response.status)) {
    refresh();
  }
  // A late refusal of an earlier log-in must not end this one.
  if (response.status === 401 && caller !== null && caller === me.peek()) {
    endLogin(caller ? "Your log-in has ended. Log in again to go on." : "");
  }
  const refusal: Partial<ErrorBody> = await response.json().catch(() => ({}));
  if (refusal.error) {
    throw new Refusal(refusal.error);
  }
  throw response.status >= 500
    ? failure(`the server cannot be reached just now (HTTP status ${response.status})`)
    : new Error(`something on the way to the server refused this (HTTP status ${response.status})`);
}

export const get = <Answer>(path: string) => call<Answer>("GET", path);
export const post = <Answer>(path: string, body: object) => call<Answer>("POST", path, body);

/** Sends only the fields that changed, so that two people who edit one thing do not undo each other. */
export async function patch(path: string, reason: string, set: object): Promise<void> {
  if (Object.keys(set).length === 0) {
    throw new Error("nothing has changed");
  }
  await call("PATCH", path, { reason, set });
}

/** The fields of `after` that differ from those of `before`, at any depth. A list goes whole. */
export function changed(before: object, after: object): object {
  const old = new Map(Object.entries(before));
  return Object.fromEntries(
    Object.entries(after).flatMap(([name, value]) => {
      if (typeof value === "object" && !Array.isArray(value)) {
        const inner = changed(old.get(name), value);
        return Object.keys(inner).length > 0 ? [[name, inner]] : [];
      }
      return JSON.stringify(value) === JSON.stringify(old.get(name)) ? [] : [[name, value]];
    }),
  );
}

/** Builds a path or a query, and escapes what is put into it. */
export const url = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** An error as a sentence. A field's name, such as returnUrl, keeps its spelling. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
