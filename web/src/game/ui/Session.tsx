import { useLayoutEffect, useRef } from "preact/hooks";
import type { Market } from "../../generated/player";
import type { Session } from "../net/protocol";
import type { SessionTotals } from "../play/sessiontotals";
import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";

export const Figure = ({ name, label, value }: { name: string; label: string; value: string }) => (
  <div>
    <dt class="caption">{label}</dt>
    <dd data-testid={name} style={{ "--characters": value.length }}>
      {value}
    </dd>
  </div>
);

/** The session's clock and net result, where the market asks for them. No banner or dialog covers it. */
export function SessionStrip({ market, totals }: { market: Market; totals: SessionTotals }) {
  const [words, { sessionClock, netPosition }] = [useWords(), market];
  if (!sessionClock && !netPosition) {
    return null;
  }
  const [seconds, net] = [totals.seconds.value, totals.net.value];
  return (
    <dl class="session">
      {sessionClock && (
        <Figure name="clock" label={words.timePlayed} value={seconds === undefined ? "–" : words.clock(seconds)} />
      )}
      {netPosition && <Figure name="net" label={words.net} value={net === undefined ? "–" : words.signed(net)} />}
    </dl>
  );
}

interface Props {
  session: Session;
  continuePlaying(): void;
  openHistory(): void;
  leave(): void;
}

/** It ends only by the player's choice, so Escape does not close it. */
export function RealityCheck({ session, continuePlaying, openHistory, leave }: Props) {
  const [words, figures] = [useWords(), useRef<HTMLDListElement>(null)];
  const [title, body] = words.screens.reality_check;
  // With the focus on Continue, a player who is tapping Space would never see this.
  useLayoutEffect(() => figures.current?.focus(), []);
  return (
    <Dialog name="reality_check" kind="alert" title={title}>
      <dl ref={figures} class="reality" tabIndex={-1}>
        <Figure name="check-clock" label={words.timePlayed} value={words.clock(session.seconds)} />
        <Figure name="check-net" label={words.net} value={words.signed(session.net)} />
      </dl>
      <p>{body}</p>
      <div class="actions">
        <Action label={words.continuePlaying} quiet onClick={continuePlaying} />
        <Action label={words.history} quiet onClick={openHistory} />
        <Action label={words.leave} quiet onClick={leave} />
      </div>
    </Dialog>
  );
}
