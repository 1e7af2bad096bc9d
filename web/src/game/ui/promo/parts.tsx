// What the promotions' tabs share.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ListedPlayerFields, Occasion, Rules } from "../../../generated/player";
import type { Api } from "../../net/api";
import type { Query } from "../../net/query";
import type { Promotions } from "../../promo/promotions";
import { useWords } from "../../text";
import { LoadFailure } from "../LoadFailure";

export interface TabProps {
  promotions: Promotions;
  /** Of the game that is open. */
  game: Rules;
  close(): void;
}

/** Says that an answer is awaited, or could not be had. */
export function LoadState<Value>({ query }: { query: Query<Value> }) {
  const [words, shown, error] = [useWords(), query.answer.value !== undefined, query.error.value];
  if (!error) {
    return shown ? null : <p class="empty">{words.loading}</p>;
  }
  const says = error === "failed" && shown ? words.promo.outOfDate : undefined;
  return <LoadFailure expired={error === "denied"} says={says} retry={() => query.retry()} />;
}

/** The time until a moment, by the platform's clock. */
export function Countdown({ api, to, say }: { api: Api; to: string; say(span: string): string }) {
  const [words, [now, setNow]] = [useWords(), useState(api.now())];
  useEffect(() => {
    const timer = setInterval(() => setNow(api.now()), 1000);
    return () => clearInterval(timer);
  }, [api]);
  return <time dateTime={to}>{say(words.span(Math.max(Date.parse(to) - now, 0) / 1000))}</time>;
}

export const Fact = (props: { label: string; name?: string; aside?: string | false; children: ComponentChildren }) => (
  <div>
    <dt class="caption">{props.label}</dt>
    <dd data-testid={props.name}>{props.children}</dd>
    {props.aside && <dd class="aside">{props.aside}</dd>}
  </div>
);

/** Where rounds count. The games are given by name. */
export function Eligibility({ games, leastBet }: { games: string[]; leastBet?: number }) {
  const words = useWords();
  return (
    <>
      <Fact label={words.promo.games(games.length)}>
        {new Intl.ListFormat(words.locale, { style: "narrow" }).format(games)}
      </Fact>
      <Fact label={words.promo.leastBet}>{leastBet ? words.money(leastBet) : words.promo.anyBet}</Fact>
    </>
  );
}

/** What a prize was won in, such as "Spring Cup · 2nd". */
export function OccasionName({ occasion: { name, place, award, tier, date } }: { occasion: Occasion }) {
  const { promo, day } = useWords();
  return (
    <>
      <bdi>{tier ? promo.kinds[tier] : name}</bdi> · <bdi>{place ? promo.place(place) : date ? day(date) : award}</bdi>
    </>
  );
}

/** One line of a top ten. The name is isolated, so that right-to-left text cannot reorder the figures. */
export function Leader({
  who,
  children,
}: {
  who: ListedPlayerFields & { place: number };
  children: ComponentChildren;
}) {
  const { promo } = useWords();
  return (
    <li data-you={!!who.you} data-testid="leader">
      <span class="rank" data-place={who.place}>
        {who.place}
      </span>
      <span class="who">
        <bdi>{who.name}</bdi>
        {who.you && <span class="badge">{promo.you}</span>}
      </span>
      {children}
    </li>
  );
}
