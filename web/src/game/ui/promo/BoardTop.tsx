import { useState } from "preact/hooks";
import type { Board, BoardPlace, BoardResult } from "../../../generated/player";
import type { Api } from "../../net/api";
import { useWords } from "../../text";
import { Dialog } from "../Dialog";
import { Icon } from "../Icon";
import { Playback } from "../Playback";
import { Leader } from "./parts";

type Watch = (result: BoardResult, title: string) => void;

/** A board's top ten, with each result's notes and its winning round. */
export function BoardTop({ api, board }: { api: Api; board: Board }) {
  const { promo } = useWords();
  const [watching, setWatching] = useState<{ result: BoardResult; title: string }>();
  const watch: Watch = (result, title) => setWatching({ result, title });
  return (
    <section>
      <h4 class="caption">{promo.top}</h4>
      {board.top.length === 0 && <p class="empty">{promo.noResults}</p>}
      <ol class="leaders">
        {board.top.map((leader) => (
          <Row key={leader.results[0]?.attemptId} leader={leader} overall={board.board === "overall"} watch={watch} />
        ))}
      </ol>
      {watching && (
        <Dialog name="replay" kind="sheet" title={watching.title} onClose={() => setWatching(undefined)}>
          <Playback load={() => api.boardReplay(watching.result.attemptId)} />
        </Dialog>
      )}
    </section>
  );
}

function Row({ leader, overall, watch }: { leader: BoardPlace; overall: boolean; watch: Watch }) {
  const { promo } = useWords();
  return (
    <Leader who={leader}>
      <b>{promo.rounds(leader.cost)}</b>
      <span class="results" data-overall={overall}>
        {leader.results.map((result) => {
          const title = promo.replayOf(promo.kinds[result.tier], leader.place);
          const share = overall && `${promo.kinds[result.tier]} ${result.cost}`;
          return result.replay ? (
            <button
              type="button"
              key={result.tier}
              aria-label={title}
              title={title}
              onClick={() => watch(result, title)}
            >
              <Icon name="play" />
              {share}
            </button>
          ) : (
            <span key={result.tier}>{share}</span>
          );
        })}
      </span>
      {leader.results.flatMap(({ tier, notes }) =>
        notes.map(({ text }, i) => (
          <p key={tier + i} class="note">
            <span class="caption">{overall ? `${promo.note} · ${promo.kinds[tier]}` : promo.note}</span>{" "}
            <bdi>{text}</bdi>
          </p>
        )),
      )}
    </Leader>
  );
}
