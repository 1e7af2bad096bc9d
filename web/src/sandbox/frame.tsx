import { useEffect, useRef } from "preact/hooks";
import type { Game } from "./api";

/** A launched game. */
export interface LaunchedGame {
  game: Game;
  player: string;
  url: string;
}

export function GameFrame({ launched, onLeave }: { launched: LaunchedGame; onLeave: () => void }) {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => void frame.current?.parentElement?.scrollIntoView({ block: "nearest" }), []);
  useEffect(() => {
    const leaveIfAsked = (event: MessageEvent<{ type?: unknown } | null>) => {
      const fromGame = event.source === frame.current?.contentWindow && event.origin === new URL(launched.url).origin;
      if (fromGame && event.data?.type === "slotd:leave") onLeave();
    };
    addEventListener("message", leaveIfAsked);
    return () => removeEventListener("message", leaveIfAsked);
  }, [launched, onLeave]);

  return (
    <>
      <div class="frame-bar">
        <p>
          <strong>{launched.game.name}</strong> as <bdi>{launched.player}</bdi>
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
    </>
  );
}
