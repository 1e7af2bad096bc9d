import { signal } from "@preact/signals";

// The messages between a framed game and this page; see docs/integrate/frame.md.

const kept = 5;
/** What the framed game has said, the latest first. */
const heard = signal<string[]>([]);
const game = signal<{ frame: HTMLIFrameElement; origin: string }>();

/** Hands each of a frame's messages to `handle`, by its type. Call the returned function when the frame goes. */
export function listenTo(frame: HTMLIFrameElement, handle: (type: string) => void) {
  const { origin } = new URL(frame.src);
  const listen = (event: MessageEvent<{ type?: unknown } | null>) => {
    const { type, ...fields } = event.data ?? {};
    if (event.source === frame.contentWindow && event.origin === origin && typeof type === "string") {
      const details = Object.entries(fields).map(([name, value]) => `${name}=${value}`);
      heard.value = [[type, ...details].join(" "), ...heard.value].slice(0, kept);
      handle(type);
    }
  };
  [heard.value, game.value] = [[], { frame, origin }];
  addEventListener("message", listen);
  return () => {
    game.value = undefined;
    removeEventListener("message", listen);
  };
}

export function tellGame(type: "slotd:refresh" | "slotd:stop_autoplay") {
  game.value?.frame.contentWindow?.postMessage({ type }, game.value.origin);
}

export function Messages() {
  if (!game.value) return null;
  return (
    <section class="card" aria-labelledby="messages-title">
      <h2 id="messages-title">The frame's messages</h2>
      <ol class="messages" data-testid="messages">
        {heard.value.map((text, i) => (
          <li key={i}>
            <code>{text}</code>
          </li>
        ))}
      </ol>
      <div class="top-up">
        <span>Send</span>
        <button type="button" onClick={() => tellGame("slotd:stop_autoplay")}>
          Stop autoplay
        </button>
        <button type="button" onClick={() => tellGame("slotd:refresh")}>
          Refresh
        </button>
      </div>
    </section>
  );
}
