import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { explain, get } from "./client";

const revision = signal(0);

/** Has everything on the page read again. */
export function reload() {
  revision.value++;
}

export interface Load<Data> {
  data?: Data;
  problem?: string;
}

/** Reads a path now, after every change, and at an interval if given one. What it has stays until newer comes. */
export function useLoad<Data>(path: string, everySeconds?: number): Load<Data> {
  const [load, setLoad] = useState<Load<Data> & { path: string }>({ path });
  const wanted = revision.value;
  useEffect(() => {
    let timer: number | undefined;
    let current = true;
    async function read() {
      const result = await get<Data>(path).then(
        (data) => ({ data, problem: undefined }),
        (error) => ({ problem: explain(error) }),
      );
      if (current) {
        setLoad((last) => ({ ...(last.path === path && last), ...result, path }));
        rest();
      }
    }
    function rest() {
      if (everySeconds) {
        timer = setTimeout(() => (document.hidden ? rest() : read()), everySeconds * 1000);
      }
    }
    void read();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [path, everySeconds, wanted]);
  return load.path === path ? load : {};
}
