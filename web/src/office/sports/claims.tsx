import { moment } from "../format";
import { MessageLink } from "../ui/links";
import { senderOf } from "./messages";
import { claimText } from "./results";
import type { InEvent } from "./trade";

/** All that has been said of a market's result, in the order of arrival. */
export function ClaimList({ event, market }: InEvent) {
  const names = new Map(market.outcomes.map((o) => [o.feedId, o.name]));
  return (
    <div class="claims">
      <h3>Results and cancels so far</h3>
      <ol>
        {market.claims.map((claim) => {
          const message = event.messages.find((m) => m.messageId === claim.messageId);
          return (
            <li key={claim.messageId}>
              {claimText(claim, names)}
              <small>
                {message && `From ${senderOf(message)}, ${moment(message.receivedAt)} · `}
                <MessageLink id={claim.messageId} />
              </small>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
