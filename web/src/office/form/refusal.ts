import type { ErrorBody, Fault } from "../../generated/admin";

/** No clear answer came, so a change may have been made. */
export class NoAnswer extends Error {}

export const isUnclear = (error: unknown) => error instanceof NoAnswer || (error instanceof Refusal && error.failed);

/** The server's no. */
export class Refusal extends Error {
  readonly faults: Fault[];
  /** The change was only warned of, and is made if it is sent again regardless. */
  readonly warned: boolean;
  /** The server itself failed, perhaps after making the change. */
  readonly failed: boolean;

  constructor({ code, message, faults = [] }: ErrorBody["error"]) {
    super(message);
    this.faults = faults;
    this.warned = code === "warned";
    this.failed = code === "internal" || code === "unavailable";
  }
}

/** Writes a number of the API's as a field shows it. */
export type Unit = (value: number) => string;

/** A fault in a field's own units, as a clause. */
export function describe({ problem, least, most }: Omit<Fault, "field">, unit: Unit): string {
  const [from, to] = [least, most].map((bound) => (bound === undefined ? undefined : unit(bound)));
  const bounds = from && to ? `from ${from} to ${to}` : (from && `at least ${from}`) || (to && `at most ${to}`);
  if (!problem) {
    return `it must be ${bounds}`;
  }
  return bounds ? `${problem}. Make it ${bounds}` : problem;
}

/**
 * The names that a form may have for a path of the API's, best first: the path itself, then what it is a part of,
 * and last the path without its first part, as maxBet is for market.maxBet. An alias stands for a path and all below it.
 */
export function namesFor(path: string, aliases: ReadonlyMap<string, string>): string[] {
  const upwards = (name: string) =>
    name.split(".").map((_, cut, parts) => parts.slice(0, parts.length - cut).join("."));
  const aliased = upwards(path).find((start) => aliases.has(start));
  const own = aliased ? aliases.get(aliased) + path.slice(aliased.length) : path;
  return [...upwards(own), path.slice(path.indexOf(".") + 1)];
}
