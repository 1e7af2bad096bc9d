import type { EventSummary } from "../../generated/admin";
import { url } from "../api/client";
import { param } from "../route";
import { EventLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Badge, Card, Tabs, Time } from "../ui/parts";
import { Search } from "../ui/search";
import { Table } from "../ui/table";
import { SportsPage } from "./page";
import { AddEvent } from "./schedule";

export const Phase = ({ event: { phase, score, clock } }: { event: EventSummary }) => (
  <>
    <Badge tone={phase === "live" ? "good" : "plain"}>
      {{ upcoming: "Upcoming", live: "Live", ended: "Ended" }[phase]}
    </Badge>{" "}
    {[score, clock].filter(Boolean).join(", ")}
  </>
);

export const competition = ({ sport, tournament }: EventSummary) => [sport, tournament].filter(Boolean).join(" · ");

export function EventsPage() {
  const feedId = param("feedId");
  const all = param("show") === "all";
  const empty = all ? "There are no events yet." : "Players are shown no event. An event needs a name and a market.";
  return (
    <SportsPage about="Matches and races, from the feed or added by hand, the newest first." actions={<AddEvent />}>
      <Search name="feedId" label="An event's id in the feed" submit="Search" />
      <Tabs
        label="Which events"
        current={feedId ? "" : all ? "all" : "shown"}
        tabs={[
          ["shown", "Shown to players", "#/events"],
          ["all", "All", "#/events?show=all"],
        ]}
      />
      <Card>
        <Pages<EventSummary> path={url`/events?shown=${`${!all}`}&feedId=${feedId}`} everySeconds={5}>
          {(events) => (
            <Table
              rows={events}
              rowKey={(e) => e.eventId}
              empty={feedId ? `No event has the id “${feedId}”. It must be whole, and capitals count.` : empty}
              columns={[
                [
                  "Event",
                  (e) => (
                    <>
                      <strong>
                        <EventLink id={e.eventId} name={e.name} />
                      </strong>
                      <small>{competition(e)}</small>
                    </>
                  ),
                  "prose",
                ],
                ["Starts", (e) => e.startsAt && <Time at={e.startsAt} />],
                [
                  "State",
                  (e) => (
                    <>
                      <Phase event={e} /> {!e.shown && <small>Not shown to players</small>}
                    </>
                  ),
                ],
                ["From", (e) => (e.byHand ? "Staff" : <code>{e.feedId}</code>), "prose"],
              ]}
            />
          )}
        </Pages>
      </Card>
    </SportsPage>
  );
}
