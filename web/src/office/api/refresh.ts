import { signal } from "@preact/signals";

/** Counts the times that everything on the page was to be read again. */
export const refreshes = signal(0);

export function refresh() {
  refreshes.value++;
}

/** Refreshes whenever somebody would take what they see to be new: on coming back, and on following any link. */
export function keepCurrent() {
  addEventListener("hashchange", refresh);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  // A link to the present address changes no hash.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) {
      refresh();
    }
  });
}
