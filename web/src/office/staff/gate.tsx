import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import icon from "../../shared/icon.svg";

/** A screen that stands in place of the whole back office. */
export function Gate({ title, children }: { title: string; children: ComponentChildren }) {
  useLayoutEffect(() => {
    document.title = `${title} · slotd back office`;
  }, [title]);
  return (
    <main class="gate">
      <div class="card">
        <h1 class="brand">
          <img src={icon} alt="" width="32" height="32" /> slotd <span>back office</span>
        </h1>
        {children}
      </div>
    </main>
  );
}
