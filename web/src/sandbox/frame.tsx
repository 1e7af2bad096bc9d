import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "./api";
import { Cashier } from "./cashier";
import { listenTo } from "./messages";

/** A launched game. */
export interface LaunchedGame {
  game: Game;
  /** A demo has none. */
  player?: string;
  url: string;
}

export function GameFrame({ launched, onLeave }: { launched: LaunchedGame; onLeave: () => void }) {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => void frame.current?.parentElement?.scrollIntoView({ block: "nearest" }), []);
  const [paying, setPaying] = useState(false);
  // Before the frame can load, so that its first message is heard.
  useLayoutEffect(() => {
    const handle = (type: string) => {
      if (type === "slotd:leave") onLeave();
      if (type === "slotd:cashier") setPaying(true);
    };
    return frame.current ? listenTo(frame.current, handle) : undefined;
  }, [launched]);

  return (
    <>
      <div class="frame-bar">
        <p>
          <strong>{launched.game.name}</strong> as <bdi>{launched.player ?? "a demo"}</bdi>
        </p>
        {/* A player has one connection, so the tab would only kick the frame. The link must outlive its click. */}
        <a href={launched.url} target="_blank" rel="noreferrer" onClick={() => setTimeout(onLeave)}>
          Open in its own tab
        </a>
        <button type="button" onClick={onLeave}>
          Close
        </button>
      </div>
      <iframe
        ref={frame}
        title="Game"
        src={launched.url}
        data-orientation={launched.game.orientation}
        allow="autoplay; fullscreen"
        onLoad={() => frame.current?.focus()}
      />
      {paying && <Cashier onClose={() => setPaying(false)} />}
    </>
  );
}
