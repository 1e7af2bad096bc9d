import type { ComponentChildren } from "preact";
import type { Paged } from "../../shared/page";
import { url } from "../api/client";
import { type Load, useLoad } from "../api/load";
import { refresh } from "../api/refresh";
import { moment } from "../format";
import { param, withQuery } from "../route";
import { Notice } from "./parts";

/** Shows data once it is there, and says so while it is not, or is stale. */
export function Loaded<Data>({ load, children }: { load: Load<Data>; children: (data: Data) => ComponentChildren }) {
  const { data, problem, asOf } = load;
  return (
    <>
      {problem && (
        <Notice tone="bad">
          {problem} {asOf && `What follows was read at ${moment(asOf)} UTC. `}
          <button type="button" class="link" onClick={refresh}>
            Try again
          </button>
        </Notice>
      )}
      {asOf && !problem && (
        <p class="as-of">
          Read at {moment(asOf)} UTC.{" "}
          <button type="button" class="link" onClick={refresh}>
            Read again
          </button>
        </p>
      )}
      {data !== undefined ? children(data) : !problem && <p class="empty loading">Loading…</p>}
    </>
  );
}

interface PagesProps<Item> {
  path: string;
  everySeconds?: number;
  children: (items: Item[]) => ComponentChildren;
}

/** One page of a list. Where it starts is in the address, so Back leads to the page before. */
export function Pages<Item>({ path, everySeconds, children }: PagesProps<Item>) {
  const before = param("before");
  const load = useLoad<Paged<Item>>(
    before ? path + (path.includes("?") ? "&" : "?") + url`before=${before}` : path,
    everySeconds,
  );
  return (
    <Loaded load={load}>
      {({ items, next }) => (
        <>
          {items.length === 0 && next ? (
            <p class="empty">None in this stretch. There may be older ones.</p>
          ) : (
            children(items)
          )}
          {(before || next) && (
            <nav class="buttons" aria-label="Pages">
              {before && (
                <a class="button" href={withQuery({ before: "" })}>
                  Newest
                </a>
              )}
              {next && (
                <a class="button" href={withQuery({ before: next })}>
                  Older
                </a>
              )}
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}
