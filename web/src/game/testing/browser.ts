import { vi } from "vitest";

/** Gives a test fake timers, and the few parts of a browser tab that the link and the spin loop use. */
export function stubBrowser() {
  vi.useFakeTimers().clearAllTimers(); // An earlier test's page must not run on.
  const history = {
    state: null as unknown,
    replaceState(state: unknown) {
      history.state = state;
    },
  };
  const network = new EventTarget();
  const document = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("document", document);
  vi.stubGlobal("history", history);
  vi.stubGlobal("addEventListener", network.addEventListener.bind(network));
  for (const name of ["sessionStorage", "localStorage"]) {
    const storage = new Map<string, string>();
    vi.stubGlobal(name, { getItem: storage.get.bind(storage), setItem: storage.set.bind(storage) });
  }
  return {
    setOnline: (online: boolean) => network.dispatchEvent(new Event(online ? "online" : "offline")),
    setHidden(hidden: boolean) {
      document.hidden = hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
}

/** Lets time pass, and everything run that is due by then. */
export const elapse = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
