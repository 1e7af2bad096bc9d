import type { EventBook, MarketBook } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { AmountField, TextField } from "../form/fields";
import { oddsText } from "../format";
import { firstCurrency, money } from "../money";
import { Notice } from "../ui/parts";
import { Prices } from "./fields";
import { staffProducer } from "./results";
import { readLimit, scaledNote } from "./settings";

export interface InEvent {
  event: EventBook;
  market: MarketBook;
}

export const marketTitle = ({ event, market }: InEvent) => `“${market.name}” in ${event.name}`;

export const requestsOf = ({ event, market }: InEvent) =>
  event.requests.filter((r) => r.kind === "market_result" && r.details.marketId === market.marketId);

export const LiveWarning = ({ event }: { event: EventBook }) =>
  event.phase === "live" ? (
    <Notice tone="wait">
      The event has started, so these odds take live bets. Hold the market yourself when they no longer fit the play.
    </Notice>
  ) : null;

export function Hold(props: InEvent) {
  const { marketId, held } = props.market;
  const verb = held ? "Free" : "Hold";
  const resultWaits = requestsOf(props).some((r) => r.kind === "market_result");
  return (
    <Change
      label={verb}
      needs="operator"
      title={`${verb} ${marketTitle(props)}`}
      submit={`${verb} the market`}
      send={async ({ reason }) => {
        await post(url`/markets/${marketId}/trade`, { reason, held: !held });
        return held ? "The market is freed." : "The market is held.";
      }}
    >
      {held && resultWaits && (
        <Notice tone="wait">A result or a cancel of it waits for a second person. Approve or reject that first.</Notice>
      )}
      <p>
        {held
          ? "It takes bets again at its present odds, unless something else closes it."
          : "It takes no bets until somebody frees it, whatever the feed says. Bets that are placed stand."}
      </p>
    </Change>
  );
}

export function Price(props: InEvent) {
  const { event, market } = props;
  const fields = market.outcomes
    .filter((o) => o.ruling.standing === "undecided")
    .map((o) => ({ ...o, field: `odds${o.outcomeId}`, initial: o.active ? oddsText(o.odds) : "" }));
  if (fields.length === 0 || market.closure === "cancelled" || event.phase === "ended") {
    return null;
  }
  return (
    <Change
      label="Price"
      needs="operator"
      title={`Price ${marketTitle(props)}`}
      brief
      submit="Offer these odds"
      send={async ({ entries, reason }) => {
        const prices = fields
          .filter(({ field }) => entries.text(field))
          .map(({ outcomeId, field }) => ({ outcomeId, odds: entries.odds(field) }));
        if (prices.length === 0) {
          throw new Error("give odds for at least one outcome, or hold the market to close them all");
        }
        await post(url`/markets/${market.marketId}/trade`, { reason, prices });
        return "The odds are saved.";
      }}
    >
      <LiveWarning event={event} />
      <Prices legend="Decimal odds" fields={fields.map(({ field, initial }) => [field, initial])}>
        <div class="prices">
          {fields.map(({ field, name, initial }) => (
            <TextField
              key={field}
              label={name}
              name={field}
              unit="odds"
              initial={initial}
              optional
              placeholder="Closed"
            />
          ))}
        </div>
      </Prices>
      <small>
        An outcome without odds is closed. Bets that are placed keep theirs.{" "}
        {market.held ? "The market stays held until somebody frees it." : "The market takes bets at these at once."}
        {market.producer !== staffProducer && " The feed's next odds replace them."}
      </small>
    </Change>
  );
}

export function SetLimit(props: InEvent) {
  const { marketId, limit, ownLimit, outcomes } = props.market;
  return (
    <Change
      label="Set limit"
      needs="admin"
      title={`The limit of ${marketTitle(props)}`}
      submit="Save"
      send={async ({ entries, reason }) => {
        const own = entries.text("limit") ? readLimit(entries, "limit", limit) : null;
        await post(url`/markets/${marketId}/limit`, { reason, limit: own });
        return "The limit is saved.";
      }}
    >
      <AmountField
        currency={firstCurrency.value}
        label="Liability limit"
        name="limit"
        optional
        initial={ownLimit ? limit : undefined}
        placeholder="The book's"
        hint={`For each outcome. The largest liability is now ${money(Math.max(0, ...outcomes.map((o) => o.liability)), firstCurrency.value)}. Bets that are placed stand. ${scaledNote()}`}
      />
    </Change>
  );
}
