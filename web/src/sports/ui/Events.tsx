import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../game/ui/Icon";
import type { SportEvent } from "../../generated/player";
import type { Book } from "../book";
import { useSportsWords } from "../text";
import { Placeholder } from "./Notices";
import { Outcomes } from "./Outcomes";

/** A race has many runners, and its card only the first few. */
const outcomesOnACard = 3;

/** The list of events, or the one that has been opened from it. */
export function Events({ book }: { book: Book }) {
  const [{ sports }, view, all] = [useSportsWords(), book.view.value, book.events.answer.value];
  const [chosen, setChosen] = useState<string>();
  const opened = useRef<number>(undefined);
  // Coming back to the list, the focus and the scroll return to where they were.
  useLayoutEffect(() => {
    if (view === "events") {
      document.getElementById(`event-${opened.current}`)?.focus();
    }
    opened.current = typeof view === "object" ? view.eventId : undefined;
  }, [view]);
  if (typeof view === "object") {
    return <EventPage book={book} listed={view} />;
  }
  const names = [...new Set(all?.map((event) => event.sport).filter(Boolean))].sort();
  const sport = names.find((name) => name === chosen);
  const shown = all?.filter((event) => !sport || event.sport === sport) ?? [];
  const groups = [
    [sports.liveNow, shown.filter((event) => event.phase === "live")],
    [sports.upcoming, shown.filter((event) => event.phase !== "live")],
  ] as const;
  return (
    <>
      {names.length > 1 && (
        <div class="chips">
          {[undefined, ...names].map((name) => (
            <button type="button" key={name ?? ""} aria-pressed={name === sport} onClick={() => setChosen(name)}>
              {name ?? sports.all}
            </button>
          ))}
        </div>
      )}
      {groups.map(
        ([title, events]) =>
          events.length > 0 && (
            <section key={title}>
              <h2>{title}</h2>
              <ul class="cards">
                {events.map((event) => (
                  <EventCard key={event.eventId} book={book} event={event} />
                ))}
              </ul>
            </section>
          ),
      )}
      {shown.length === 0 && <Placeholder loaded={!!all} failed={!!book.events.error.value} empty={sports.noEvents} />}
    </>
  );
}

function Heading({ event }: { event: SportEvent }) {
  const words = useSportsWords();
  const { sports } = words;
  const status = {
    live: `${sports.live} ${event.clock}`,
    ended: sports.ended,
    upcoming: event.startsAt && words.when(event.startsAt),
  };
  return (
    <>
      <div class="event-line">
        <span>{[event.sport, event.tournament].filter(Boolean).join(" · ")}</span>
        <span class="phase">{status[event.phase]}</span>
      </div>
      <div class="event-name">
        <h3>{event.name}</h3>
        {event.score && event.phase !== "upcoming" && (
          <span class="score" title={sports.score}>
            {event.score}
          </span>
        )}
      </div>
    </>
  );
}

function EventCard({ book, event }: { book: Book; event: SportEvent }) {
  const [{ sports }, [market]] = [useSportsWords(), event.markets];
  return (
    <li class="card event" data-phase={event.phase} data-testid="event">
      <Heading event={event} />
      <div class="market-line">
        <span>{market?.name}</span>
        <button
          type="button"
          class="link"
          id={`event-${event.eventId}`}
          aria-label={`${sports.allMarkets}: ${event.name}`}
          onClick={() => book.show(event)}
        >
          {sports.allMarkets}
          <Icon name="next" />
        </button>
      </div>
      {market && <Outcomes slip={book.slip} event={event} market={market} most={outcomesOnACard} />}
    </li>
  );
}

function EventPage({ book, listed }: { book: Book; listed: SportEvent }) {
  const [{ sports }, read, back] = [useSportsWords(), book.event.answer.value, useRef<HTMLButtonElement>(null)];
  const event = read?.eventId === listed.eventId ? read : listed;
  useLayoutEffect(() => back.current?.focus(), []);
  return (
    <>
      <button ref={back} type="button" class="link back" onClick={() => book.show("events")}>
        <Icon name="previous" />
        {sports.allEvents}
      </button>
      <div class="card event hero" data-phase={event.phase}>
        <Heading event={event} />
      </div>
      <ul class="cards markets">
        {event.markets.map((market) => (
          <li key={market.marketId} class="card" data-testid="market">
            <h4>{market.name}</h4>
            <Outcomes slip={book.slip} event={event} market={market} />
          </li>
        ))}
      </ul>
      {(event === listed || event.markets.length === 0) && (
        <Placeholder loaded={event !== listed} failed={!!book.event.error.value} empty={sports.noMarkets} />
      )}
    </>
  );
}
