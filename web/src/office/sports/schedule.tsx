import type { AddedEvent, EventBook } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { TimeField } from "../form/fields";
import { go } from "../route";
import { NameFields, readName } from "./fields";

const dayMs = 86_400_000;

function readStart(entries: Entries): string {
  const start = entries.time("startsAt");
  const days = (Date.parse(start) - Date.now()) / dayMs;
  return days < -1 || days > 5 * 365
    ? entries.refuse("startsAt", "it must be within the last day or the next five years")
    : start;
}

const StartField = ({ initial }: { initial?: string }) => (
  <TimeField
    label="Starts (UTC)"
    name="startsAt"
    initial={initial && new Date(initial).toISOString().slice(0, 16)}
    hint="Markets that staff priced before this time close at it."
  />
);

export const AddEvent = () => (
  <Change
    label="New event"
    needs="operator"
    primary
    title="A new event"
    submit="Add the event"
    send={async ({ entries, reason, key }) => {
      const { eventId } = await post<AddedEvent>("/events", {
        reason,
        key,
        name: readName(entries, "name"),
        sport: readName(entries, "sport", true),
        tournament: readName(entries, "tournament", true),
        startsAt: readStart(entries),
      });
      go(url`#/events/${eventId}`);
      return "The event is added. Players see it once it has a market.";
    }}
  >
    <NameFields label="Name" name="name" />
    <NameFields label="Sport" name="sport" optional />
    <NameFields label="Tournament" name="tournament" optional />
    <StartField />
    <small>The names cannot be changed afterwards.</small>
  </Change>
);

export const MoveStart = ({ event }: { event: EventBook }) => (
  <Change
    label="Move the start"
    needs="operator"
    title={`Move the start of ${event.name}`}
    submit="Move it"
    send={async ({ entries, reason }) => {
      await post(url`/events/${event.eventId}/start`, { reason, startsAt: readStart(entries) });
      return "The start is moved.";
    }}
  >
    <StartField initial={event.startsAt ?? undefined} />
    <p>
      Bets that are placed stand. A later start reopens the markets that closed at the old one, unless they are held.
    </p>
  </Change>
);
