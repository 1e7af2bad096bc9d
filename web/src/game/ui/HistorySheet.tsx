import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Entry, RoundSummary } from "../../generated/player";
import type { Paged } from "../../shared/page";
import type { Api } from "../net/api";
import { Denied } from "../net/http";
import type { Link } from "../net/link";
import { useWords } from "../text";
import { modeLine } from "./BetModes";
import { Action, Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import { LoadFailure } from "./LoadFailure";
import { Playback } from "./Playback";
import { OccasionName } from "./promo/parts";
import { VerifyLink } from "./VerifyLink";

export function HistorySheet({ api, link, close }: { api: Api; link: Link; close: () => void }) {
  const words = useWords();
  const [tab, setTab] = useState<"rounds" | "statement">("rounds");
  const [replaying, setReplaying] = useState<number>();
  return (
    <>
      <Dialog name="history" kind="sheet" title={words.history} onClose={close}>
        <div class="tabs">
          {(["rounds", "statement"] as const).map((name) => (
            <button type="button" key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
              {words[name]}
            </button>
          ))}
        </div>
        {tab === "rounds" ? (
          <List
            key={tab}
            load={api.history}
            row={(round) => <RoundRow {...{ api, link, round }} replay={() => setReplaying(round.roundId)} />}
          />
        ) : (
          <List key={tab} load={api.statement} row={(entry) => <EntryRow entry={entry} />} />
        )}
      </Dialog>
      {replaying && (
        <Dialog
          name="replay"
          kind="sheet"
          title={`${words.replay} · ${words.round(replaying)}`}
          onClose={() => setReplaying(undefined)}
        >
          <Playback load={() => api.replay(replaying)} />
        </Dialog>
      )}
    </>
  );
}

function List<Item>({
  load,
  row,
}: {
  load(before?: number): Promise<Paged<Item>>;
  row(item: Item): ComponentChildren;
}) {
  const words = useWords();
  const [list, setList] = useState<Paged<Item>>({ items: [] });
  const [state, setState] = useState<"loading" | "ready" | "failed" | "expired">("loading");
  const loadMore = async () => {
    setState("loading");
    try {
      const page = await load(list.next);
      setList({ items: [...list.items, ...page.items], next: page.next });
      setState("ready");
    } catch (error) {
      setState(error instanceof Denied ? "expired" : "failed");
    }
  };
  useEffect(() => void loadMore(), []);
  const note = state === "loading" ? words.loading : state === "ready" && list.items.length === 0 && words.nothingYet;
  return (
    <>
      <ul class="list">{list.items.map(row)}</ul>
      <p class="muted centred">{note}</p>
      {(state === "failed" || state === "expired") && <LoadFailure expired={state === "expired"} retry={loadMore} />}
      <div class="actions">
        {state === "ready" && list.next && <Action label={words.more} quiet onClick={loadMore} />}
      </div>
    </>
  );
}

function RoundRow({ api, link, round, replay }: { api: Api; link: Link; round: RoundSummary; replay: () => void }) {
  const words = useWords();
  return (
    <li data-testid="round">
      <div>
        {words.round(round.roundId)}
        <small>
          {words.time(round.at)} · <bdi>{round.gameName}</bdi>
        </small>
        {round.mode && <small>{modeLine(words, round)}</small>}
        {round.status !== "settled" && <small>{words.statuses[round.status]}</small>}
        {!!round.counter && (
          <VerifyLink {...{ api, link }} of={{ round: `${round.roundId}` }} name={words.round(round.roundId)} />
        )}
      </div>
      <div class="figures">
        <span data-gain={round.win > 0 && round.win >= round.cost}>
          {words.win} {words.money(round.win)}
        </span>
        <small>
          {round.grantId ? words.freeRounds.one : round.mode ? words.modes.cost : words.bet} {words.money(round.bet)}
        </small>
      </div>
      <IconButton icon="play" label={words.replay} onClick={replay} />
    </li>
  );
}

function EntryRow({ entry }: { entry: Entry }) {
  const words = useWords();
  const forwarded = entry.seamless && entry.subject === "cashout";
  return (
    <li data-testid="entry">
      <div>
        {forwarded ? words.seamless.forwarded : (words.subjects[entry.subject] ?? entry.subject)}
        {entry.promotion && (
          <small class="occasion">
            <OccasionName occasion={entry.promotion} />
          </small>
        )}
        <small>{[words.time(entry.at), entry.roundId && words.round(entry.roundId)].filter(Boolean).join(" · ")}</small>
      </div>
      <div class="figures">
        <span data-gain={entry.amount > 0} data-testid="amount">
          {words.signed(entry.amount)}
        </span>
        {!entry.seamless && <small>{words.money(entry.balanceAfter)}</small>}
      </div>
    </li>
  );
}
