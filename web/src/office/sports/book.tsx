import type { Book, Producer } from "../../generated/admin";
import { useLoad } from "../api/load";
import { age } from "../format";
import { money } from "../money";
import { EventLink, LogLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Notice, Time, type Tone } from "../ui/parts";
import { Table } from "../ui/table";
import { LimitUsed } from "./liability";
import { SportsPage } from "./page";
import { SettingsCard } from "./settings";

export const BookPage = () => (
  <SportsPage
    about="The feed, what the open bets could win, and the book's settings."
    actions={<LogLink target="sports" />}
  >
    <Loaded load={useLoad<Book>("/sports", 5)}>
      {(book) => (
        <>
          {book.disputes.length > 0 && <Disputes book={book} />}
          <div class="halves">
            <Producers all={book.producers} />
            <SettingsCard book={book} />
          </div>
          <Liabilities book={book} />
        </>
      )}
    </Loaded>
  </SportsPage>
);

const Disputes = ({ book }: { book: Book }) => (
  <Card title="Disputed markets">
    <Notice tone="wait">
      Their results disagree, so their bets stay as they are until somebody results them by hand.
    </Notice>
    <Table
      rows={book.disputes}
      rowKey={(d) => d.marketId}
      columns={[
        ["Market", (d) => <EventLink id={d.eventId} market={d.marketId} name={d.market} />, "prose"],
        ["Event", (d) => d.event, "prose"],
      ]}
    />
  </Card>
);

const states: Record<Producer["state"], [Tone, string, why: string]> = {
  up: ["good", "Up", ""],
  new: ["wait", "New", "It has sent odds, and no sign of life yet."],
  silent: ["bad", "Silent", "It has sent no sign of life for 20 s."],
  recovering: ["wait", "Recovering", "It is back, and has not finished sending its odds again."],
};

const Producers = ({ all }: { all: Producer[] }) => (
  <Card title="The feed's producers">
    <Table
      rows={all}
      empty="The feed has sent nothing yet."
      columns={[
        ["Producer", (p) => p.producer],
        [
          "State",
          ({ state, marketsWait }) => (
            <>
              <Badge tone={states[state][0]}>{states[state][1]}</Badge>
              <small>
                {states[state][2]} {marketsWait && "Its markets take no bets."}
              </small>
            </>
          ),
          "prose",
        ],
        [
          "Last heard",
          (p) => (
            <>
              <Time at={p.aliveAt} />
              <small>{age(p.aliveAt)} ago</small>
            </>
          ),
        ],
      ]}
    />
  </Card>
);

const Liabilities = ({ book }: { book: Book }) => (
  <Card title="Largest liabilities">
    <Table
      rows={book.liabilities}
      rowKey={(l) => l.outcomeId + l.currency}
      empty="No bet is open."
      columns={[
        [
          "Outcome",
          (l) => (
            <>
              <strong>
                <EventLink id={l.eventId} market={l.marketId} name={l.names.outcome} />
              </strong>
              <small>{l.names.market}</small>
            </>
          ),
          "prose",
        ],
        ["Event", (l) => l.names.event, "prose"],
        ["Liability", (l) => money(l.amount, l.currency), "number"],
        ["Limit", (l) => money(l.limit, l.currency), "number"],
        ["Used", (l) => <LimitUsed amount={l.amount} limit={l.limit} />, "number"],
      ]}
    />
    <small>
      An outcome's liability is what its open bets could win, beyond their stakes. Each currency has its own. Those of
      test merchants are only on their events' pages.
    </small>
  </Card>
);
