import { useState } from "preact/hooks";
import type { Board, BoardDay, BoardKind, BoardRules } from "../../../generated/player";
import { tiers } from "../../net/competitions";
import type { Promotions } from "../../promo/promotions";
import { useWords } from "../../text";
import { Icon, IconButton } from "../Icon";
import { AttemptControls } from "./AttemptControls";
import { BoardTop } from "./BoardTop";
import { Countdown, Eligibility, Fact, LoadState, type TabProps } from "./parts";

const dayMs = 86_400_000;
const addDays = (date: string, days: number) => new Date(Date.parse(date) + days * dayMs).toISOString().slice(0, 10);

/** All four boards come from one answer, so they always agree with each other. */
export function BoardsTab({ promotions, game, close }: TabProps) {
  const [words, { boards }] = [useWords(), promotions];
  const [kind, setKind] = useState<BoardKind>(boards.attempt.peek()?.tier ?? "easy");
  const [{ promo }, earlier] = [words, boards.earlier.value];
  const query = earlier?.day ?? boards.today;
  const day = query.answer.value;
  const [rules, board] = [day?.rules, day?.boards.find((b) => b.board === kind)];
  const here = rules?.gameId === game.paytable.gameId;
  return (
    <div class="stack boards">
      <Days promotions={promotions} day={day} />
      <LoadState query={query} />
      {day && !rules && <p class="empty">{promo.noBoards}</p>}
      {day && rules && board && (
        <>
          <Kinds day={day} chosen={kind} choose={setKind} />
          <RemovedResults day={day} />
          <div class="columns">
            <div class="stack">
              <Goal kind={kind} rules={rules} />
              <dl class="facts">
                <Eligibility games={[day.gameName ?? rules.gameId]} leastBet={rules.leastBet} />
                {kind !== "overall" && rules[kind].reward > 0 && (
                  <Fact label={promo.reward} aside={!!board.mine.rewarded && promo.earned}>
                    {words.money(rules[kind].reward)}
                  </Fact>
                )}
              </dl>
              {!earlier && !here && <p class="remark">{promo.otherGame}</p>}
              <MyStanding day={day} board={board} />
              {!earlier && kind !== "overall" && (
                <AttemptControls key={kind} {...{ boards, day }} tier={kind} started={() => here && close()} />
              )}
            </div>
            <BoardTop api={promotions.api} board={board} />
          </div>
          <p class="small-print">{[promo.boardRule, promo.tieRule].join(words.sentenceGap)}</p>
        </>
      )}
    </div>
  );
}

function Days({ promotions: { boards, api }, day }: { promotions: Promotions; day?: BoardDay }) {
  const [words, earlier] = [useWords(), boards.earlier.value];
  const [{ promo }, date] = [words, earlier?.date ?? day?.date];
  const move = (days: number) => date && boards.goTo(addDays(date, days));
  return (
    <div class="days">
      <IconButton icon="previous" label={promo.dayBefore} disabled={!date} onClick={() => move(-1)} />
      <p>
        <b aria-live="polite">{earlier ? words.day(earlier.date) : promo.today}</b>
        <small>
          {day?.rules && earlier && (day.frozen ? promo.final : promo.closing)}
          {day?.rules && !earlier && <Countdown api={api} to={day.endsAt} say={promo.endsIn} />}
        </small>
      </p>
      <IconButton icon="next" label={promo.dayAfter} disabled={!earlier} onClick={() => move(1)} />
    </div>
  );
}

function Kinds({ day, chosen, choose }: { day: BoardDay; chosen: BoardKind; choose(kind: BoardKind): void }) {
  const { promo } = useWords();
  return (
    <div class="kinds">
      {day.boards.map(({ board, mine }) => (
        <button type="button" key={board} aria-pressed={board === chosen} onClick={() => choose(board)}>
          {mine.state === "ranked" ? (
            <Icon name="done" />
          ) : (
            board !== "overall" && !mine.unlocked && <Icon name="lock" />
          )}
          {promo.kinds[board]}
        </button>
      ))}
    </div>
  );
}

/** On every board, since losing a result also changes the overall one, and can lock a tier again. */
function RemovedResults({ day }: { day: BoardDay }) {
  const { promo } = useWords();
  return (
    <>
      {day.mine?.attempts.map(
        ({ attemptId, status, tier, number, cost }) =>
          (status === "withdrawn" || status === "rejected") && (
            <p key={attemptId} class="trouble" data-testid="removed-result">
              {promo.removed[status](promo.kinds[tier], number, cost)}
            </p>
          ),
      )}
    </>
  );
}

function Goal({ kind, rules }: { kind: BoardKind; rules: BoardRules }) {
  const { promo, multiple } = useWords();
  return (
    <header>
      <h3>{kind === "overall" ? promo.overallGoal : promo.goal(multiple(rules[kind].multiple))}</h3>
      <p class="muted">{kind === "overall" ? promo.overallRule : promo.goalRule}</p>
    </header>
  );
}

function MyStanding({ day, board }: { day: BoardDay; board: Board }) {
  const { promo } = useWords();
  const { state, verifying, place = 0, cost, gain, placeBefore = 0, gapToTenth: gap } = board.mine;
  const remarks = [
    verifying && (state === "ranked" ? promo.verifyingBest : promo.verifying),
    state === "incomplete" && promo.incomplete,
    !!gain && promo.gain(gain, placeBefore, place),
    gap !== undefined && (day.frozen ? promo.finalGap(gap) : gap ? promo.gap(gap) : promo.noGap),
  ].filter((remark) => remark !== false);
  return (
    <>
      <dl class="own">
        <Fact label={promo.yourPlace} name="own-place">
          {place ? promo.place(place) : "–"}
        </Fact>
        <Fact label={promo.yourBest} name="own-best">
          {cost ? promo.rounds(cost) : "–"}
        </Fact>
        <Fact label={promo.tiersDone} name="tiers-done">
          {day.mine?.completed ?? 0}/{tiers.length}
        </Fact>
      </dl>
      {remarks.map((remark) => (
        <p key={remark} class="remark">
          {remark}
        </p>
      ))}
    </>
  );
}
