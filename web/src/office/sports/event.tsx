import type { EventBook } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { counted } from "../format";
import { RequestsCard } from "../requests/others";
import { param } from "../route";
import { LogLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, Empty, ExternalLink, Facts, Notice, Page, Tabs, Time } from "../ui/parts";
import { competition, Phase } from "./events";
import { MarketCard } from "./market";
import { Messages } from "./messages";
import { OpenMarket } from "./open";
import { MoveStart } from "./schedule";

export const EventPage = ({ id, tab }: { id: string; tab: string }) => (
  <Loaded load={useLoad<EventBook>(url`/events/${id}`, 3)}>
    {(event) => (
      <Page
        title={event.name}
        up={["Events", "#/events"]}
        about={
          <>
            <Phase event={event} /> {competition(event)}
          </>
        }
        actions={
          <>
            <LogLink target={`event:${event.eventId}`} />
            {event.byHand && <MoveStart event={event} />}
            {event.phase !== "ended" && <OpenMarket event={event} />}
          </>
        }
      >
        <Card>
          <Facts
            of={{
              Starts: event.startsAt ? <Time at={event.startsAt} /> : "Not known",
              From: event.byHand ? "Staff" : <code>{event.feedId}</code>,
              "Shown to players": event.shown ? "Yes" : "No",
            }}
          />
        </Card>
        {event.settling && (
          <Notice tone="wait">
            Its bets are being settled.{" "}
            {event.workflowUrl && <ExternalLink href={event.workflowUrl}>Open in Temporal</ExternalLink>}
          </Notice>
        )}
        <RequestsCard title="Waiting for a second person" requests={event.requests} />
        <Tabs
          label="Event"
          current={tab}
          tabs={[
            ["markets", "Markets", url`#/events/${id}`],
            ["messages", "Messages", url`#/events/${id}/messages`],
          ]}
        />
        {tab === "messages" ? <Messages event={event.eventId} /> : <Markets event={event} />}
      </Page>
    )}
  </Loaded>
);

/** A link from elsewhere leads to one market, since an event can have hundreds. */
function Markets({ event }: { event: EventBook }) {
  const one = event.markets.find((market) => `${market.marketId}` === param("market"));
  return (
    <>
      {one && event.markets.length > 1 && (
        <a href={url`#/events/${event.eventId}`}>Show all {counted(event.markets.length, "market")}</a>
      )}
      {(one ? [one] : event.markets).map((market) => (
        <MarketCard key={market.marketId} event={event} market={market} />
      ))}
      {event.markets.length === 0 && (
        <Card>
          <Empty>It has no market yet.</Empty>
        </Card>
      )}
    </>
  );
}
