import { signal } from "@preact/signals";
import { refresh } from "./api/refresh";

function read() {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { parts: path.split("/").map(decode), query: new URLSearchParams(query) };
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** What follows the # in the address, as in #/players/7/rounds?before=90. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

export const param = (name: string) => route.value.query.get(name) ?? "";

/** The present address with some of its query changed. An empty value is left out. */
export function withQuery(values: Record<string, string | number>): string {
  const merged = Object.entries({ ...Object.fromEntries(route.value.query), ...values });
  const query = new URLSearchParams(merged.flatMap(([name, value]) => (value === "" ? [] : [[name, `${value}`]])));
  return `#/${route.value.parts.map(encodeURIComponent).join("/")}${query.size > 0 ? "?" : ""}${query}`;
}

/** Going to the present address reads it again, as when a search is repeated. */
export function go(address: string) {
  const from = location.href;
  location.hash = address;
  if (location.href === from) {
    refresh();
  }
}
