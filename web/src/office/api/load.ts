import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { explain, get } from "./client";
import { refresh, refreshes } from "./refresh";

/** Counts the changes that were made from this page. */
export const saves = signal(0);

/** Has everything on the page read again, after a change. */
export function reload() {
  saves.value++;
  refresh();
}

/** In place of an interval, for what costs too much to read unasked. The page then says when it was read. */
export const onDemand = 0;

export interface Load<Data> {
  data?: Data;
  problem?: string;
  /** When the data was read, if it is not being kept current. */
  asOf?: number;
}

/** Reads a path now, at every refresh, and at an interval. What it has stays until newer comes. */
export function useLoad<Data>(path: string, everySeconds = 10): Load<Data> {
  const [load, setLoad] = useState<Load<Data> & { path: string }>({ path });
  const wanted = refreshes.value;
  useEffect(() => {
    let timer: number | undefined;
    let current = true;
    async function read() {
      const result = await get<Data>(path).then(
        (data) => ({ data, problem: undefined, asOf: Date.now() }),
        (error) => ({ problem: explain(error) }),
      );
      if (current) {
        setLoad((last) => ({ ...(last.path === path && last), ...result, path }));
        rest();
      }
    }
    function rest() {
      if (everySeconds !== onDemand) {
        timer = setTimeout(() => (document.hidden ? rest() : read()), everySeconds * 1000);
      }
    }
    void read();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [path, everySeconds, wanted]);
  if (load.path !== path) {
    return {};
  }
  return everySeconds === onDemand || load.problem ? load : { data: load.data };
}
