import type { FeedMessage } from "../../generated/admin";
import { url } from "../api/client";
import { words } from "../format";
import { MessageLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Time } from "../ui/parts";
import { Table } from "../ui/table";
import { producerName, staffProducer } from "./results";

export function senderOf({ producer, sender }: FeedMessage): string {
  if (producer === staffProducer) {
    return sender;
  }
  return sender === "feed" ? producerName(producer) : `${producerName(producer)}, in a file that ${sender} loaded`;
}

const kinds: Partial<Record<string, string>> = {
  odds_change: "Odds or state changed",
  bet_stop: "Betting stopped",
  bet_settlement: "Result",
  rollback_bet_settlement: "Result rolled back",
  bet_cancel: "Bets cancelled",
  rollback_bet_cancel: "Cancel undone",
  fixtures_fixture: "Names and start",
};

export const Messages = ({ event }: { event: number }) => (
  <Card>
    <Pages<FeedMessage> path={url`/events/${event}/messages`} everySeconds={5}>
      {(messages) => (
        <Table
          rows={messages}
          rowKey={(m) => m.messageId}
          empty="No message about it is kept."
          columns={[
            ["Received", (m) => <Time at={m.receivedAt} />],
            [
              "Says",
              (m) => (
                <>
                  {kinds[m.kind] ?? words(m.kind)}
                  <small>
                    <code>{m.kind}</code>
                  </small>
                </>
              ),
            ],
            ["From", senderOf, "prose"],
            ["Its timestamp", (m) => m.timestamp || ""],
            ["Download", (m) => <MessageLink id={m.messageId} />],
          ]}
        />
      )}
    </Pages>
    <small>The feed's odds are kept for seven days, unless they priced a bet. All else is kept for good.</small>
  </Card>
);
