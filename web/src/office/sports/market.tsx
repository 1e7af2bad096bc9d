import type { MarketBook, Ruling } from "../../generated/admin";
import { oddsText } from "../format";
import { firstCurrency, money } from "../money";
import { Badge, Card, Notice, type Tone } from "../ui/parts";
import { Table } from "../ui/table";
import { ClaimList } from "./claims";
import { Liabilities } from "./liability";
import { Result } from "./result";
import { producerName, rulingText } from "./results";
import { scaledNote } from "./settings";
import { Hold, type InEvent, Price, SetLimit } from "./trade";
import { Cancel, RollBack, UndoCancel } from "./undo";

const closures: Record<MarketBook["closure"], [Tone, string, why: string]> = {
  "": ["good", "Open", ""],
  held: ["wait", "Held", "Staff hold it, so it takes no bets until somebody frees it."],
  suspended: ["wait", "Suspended", "The feed has stopped its bets. If staff priced it, they must do so again."],
  feed_down: ["bad", "Feed down", "Its producer is not up, so its odds may be old."],
  handed_over: ["wait", "Handed over", "It waits for another producer's odds."],
  inactive: ["plain", "Inactive", "It takes no bets until it is priced again."],
  settled: ["plain", "Resulted", "It takes no more bets."],
  cancelled: ["plain", "Cancelled", "It takes no more bets."],
  event_started: ["plain", "Closed", "The event has started since it was priced. New odds open it for live bets."],
  event_ended: ["plain", "Closed", "The event has ended."],
  unnamed: ["wait", "Unnamed", "The feed has not named it or its event, so players are not shown it."],
};

export function MarketState({ market: { closure, held } }: { market: MarketBook }) {
  const [tone, text, why] = closures[closure];
  return (
    <>
      <Badge tone={tone}>{text}</Badge> {why} {held && closure !== "held" && "Staff also hold it."}
    </>
  );
}

export function RulingBadge({ ruling }: { ruling: Ruling }) {
  const tones: Record<Ruling["standing"], Tone> = {
    undecided: "plain",
    unconfirmed: "wait",
    disputed: "bad",
    decided: ruling.result?.won ? "good" : "plain",
    refunded: "plain",
  };
  return ruling.standing === "undecided" ? (
    <span class="aside">None yet</span>
  ) : (
    <span class={`badge ruling ${tones[ruling.standing]}`}>{rulingText(ruling)}</span>
  );
}

export function MarketCard(props: InEvent) {
  const { market } = props;
  const actions = (
    <>
      <Hold {...props} />
      <Price {...props} />
      <SetLimit {...props} />
      {market.outcomes.length > 0 && <Result {...props} />}
      <RollBack {...props} />
      <Cancel {...props} />
      <UndoCancel {...props} />
    </>
  );
  return (
    <Card title={market.name} actions={actions}>
      <div class="market-state">
        <MarketState market={market} />
        <small>
          Priced by {producerName(market.producer)}. Each outcome has {market.ownLimit ? "this market's" : "the book's"}{" "}
          limit of {money(market.limit, firstCurrency.value)}. {scaledNote()}
        </small>
      </div>
      {market.disputed && (
        <Notice tone="wait">
          Its results disagree, so its bets stay as they are until somebody results it by hand.
        </Notice>
      )}
      <Table
        rows={market.outcomes}
        rowKey={(o) => o.outcomeId}
        empty="It has never had odds, so it has no bets."
        columns={[
          ["Outcome", (o) => <strong>{o.name}</strong>, "prose"],
          [
            "Odds",
            (o) => (
              <span class={o.open ? undefined : "aside"}>
                {o.odds > 0 && oddsText(o.odds)} {!o.open && (market.closure === "" || !o.active) && "(closed)"}
              </span>
            ),
            "number",
          ],
          ["Liability", (o) => <Liabilities of={o} />, "number"],
          ["Result", (o) => <RulingBadge ruling={o.ruling} />, "prose"],
        ]}
      />
      {market.claims.length > 0 && <ClaimList {...props} />}
    </Card>
  );
}
