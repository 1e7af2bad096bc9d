import { useState } from "preact/hooks";
import type { Rules, Tournament, TournamentStatus } from "../../../generated/player";
import type { Api } from "../../net/api";
import { eventName } from "../../promo/eventname";
import { useWords, type Words } from "../../text";
import { Icon } from "../Icon";
import { Countdown, Eligibility, Fact, Leader, LoadState, type TabProps } from "./parts";

const order: TournamentStatus[] = ["running", "closing", "scheduled", "settled", "cancelled"];

export function TournamentsTab({ promotions, game }: TabProps) {
  const [{ promo }, { list }] = [useWords(), promotions.tournaments];
  const elsewhere = (t: Tournament) => Number(!countsHere(t, game));
  const all = list.answer.value?.toSorted(
    (a, b) => order.indexOf(a.status) - order.indexOf(b.status) || elsewhere(a) - elsewhere(b),
  );
  return (
    <>
      <LoadState query={list} />
      {all?.length === 0 && <p class="empty">{promo.noTournaments}</p>}
      {all?.map((t, i) => (
        <Card key={t.tournamentId} t={t} first={i === 0} api={promotions.api} game={game} />
      ))}
    </>
  );
}

const countsHere = (t: Tournament, game: Rules) => t.games?.includes(game.paytable.gameId) ?? true;

const scoreOf = (words: Words, t: Tournament, score: number) =>
  t.scoring === "events" ? score.toLocaleString(words.locale) : words.multiple(score);

function Card({ t, first, api, game }: { t: Tournament; first: boolean; api: Api; game: Rules }) {
  const words = useWords();
  const [{ promo }, [open]] = [words, useState(first)]; // A new order must not fold up what is being read.
  const scoring = {
    best_multiple: promo.bestRule,
    sum_of_multiples: promo.sumRule(t.rounds ?? 0),
    events: promo.eventsRule,
  };
  const grace = t.graceSeconds ? promo.graceRule(words.duration(t.graceSeconds)) : promo.noGraceRule;
  const smallPrint = t.games ? [promo.roundRule, promo.tieRule, grace] : [promo.tieRule];
  return (
    <details class="tournament" open={open} data-status={t.status}>
      <summary>
        <h3>
          <bdi>{t.name}</bdi>
        </h3>
        <span class="muted">
          <span class="badge">{promo.statuses[t.status]}</span> <When t={t} api={api} />
        </span>
        <Icon name="next" />
      </summary>
      <div class="stack">
        <p>{scoring[t.scoring]}</p>
        <dl class="facts">
          {t.gameNames ? (
            <Eligibility games={t.gameNames} leastBet={t.leastBet} />
          ) : (
            <Fact label={promo.event}>
              <bdi>{eventName(words, t.eventKind ?? "")}</bdi>
            </Fact>
          )}
          <Fact label={promo.entrants}>{t.entrants.toLocaleString(words.locale)}</Fact>
        </dl>
        {t.status === "running" && !countsHere(t, game) && <p class="remark">{promo.otherGame}</p>}
        {t.status !== "scheduled" && <MyStanding t={t} />}
        <div class="columns">
          {t.status !== "scheduled" && <Top t={t} />}
          {t.status !== "cancelled" && <Prizes t={t} />}
        </div>
        <p class="small-print">{smallPrint.join(words.sentenceGap)}</p>
      </div>
    </details>
  );
}

function When({ t, api }: { t: Tournament; api: Api }) {
  const words = useWords();
  switch (t.status) {
    case "scheduled":
      return <Countdown api={api} to={t.startsAt} say={words.promo.startsIn} />;
    case "running":
      return <Countdown api={api} to={t.endsAt} say={words.promo.endsIn} />;
    case "settled":
      return <time dateTime={t.endsAt}>{words.promo.endedAt(words.time(t.endsAt))}</time>;
    default:
      return <span>{words.promo[t.status]}</span>;
  }
}

function MyStanding({ t }: { t: Tournament }) {
  const words = useWords();
  const [{ promo }, { place, score, counted, prize, paid }] = [words, t.mine];
  const payment = t.status !== "settled" ? promo.ifItEndedNow : paid ? promo.paid : promo.beingPaid;
  return (
    <dl class="own">
      <Fact label={promo.yourPlace} name="own-place">
        {place ? promo.place(place) : "–"}
      </Fact>
      <Fact label={promo.score} name="own-score" aside={!!t.rounds && promo.counted(counted, t.rounds)}>
        {score || counted ? scoreOf(words, t, score) : "–"}
      </Fact>
      <Fact label={promo.prize} name="own-prize" aside={prize > 0 && payment}>
        {prize ? words.money(prize) : "–"}
      </Fact>
    </dl>
  );
}

function Top({ t }: { t: Tournament }) {
  const words = useWords();
  return (
    <section>
      <h4 class="caption">{words.promo.top}</h4>
      {t.top.length === 0 && <p class="empty">{words.promo.noScores}</p>}
      <ol class="leaders">
        {t.top.map((leader) => (
          <Leader key={leader.place} who={leader}>
            <b>{scoreOf(words, t, leader.score)}</b>
            {t.status !== "cancelled" && <span class="prize">{leader.prize > 0 && words.money(leader.prize)}</span>}
          </Leader>
        ))}
      </ol>
    </section>
  );
}

function Prizes({ t }: { t: Tournament }) {
  const words = useWords();
  let last = 0;
  const bands = t.prizes.map(({ places, amount }) => {
    last += places;
    return { first: last - places + 1, last, amount };
  });
  return (
    <section>
      <h4 class="caption">{words.promo.prizes}</h4>
      <dl class="bands">
        {bands.map(({ first, last, amount }) => (
          <div key={first}>
            <dt>
              {words.promo.places(first, last)} {first < last && <small>{words.promo.each}</small>}
            </dt>
            <dd>{words.money(amount)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
