import { useEffect, useId, useMemo, useState } from "preact/hooks";
import type { Seed } from "../../generated/player";
import { randomClientSeed } from "../fair/clientseed";
import type { Receipt } from "../fair/receipts";
import type { Change } from "../fair/seeds";
import type { Api } from "../net/api";
import { Denied } from "../net/http";
import type { Link } from "../net/link";
import type { SpinLoop } from "../play/spinloop";
import { useWords } from "../text";
import { Copyable } from "./Copyable";
import { Action, Dialog } from "./Dialog";
import { LoadFailure } from "./LoadFailure";
import { VerifyLink } from "./VerifyLink";

export function SeedsSheet({ api, link, loop, close }: { api: Api; link: Link; loop: SpinLoop; close(): void }) {
  const [words, { seeds }] = [useWords(), loop];
  const { fair } = words;
  const [state, setState] = useState<"loading" | "ready" | "failed" | "expired">("loading");
  const read = () =>
    seeds.read().then(
      () => setState("ready"),
      (error) => setState(error instanceof Denied ? "expired" : "failed"),
    );
  useEffect(() => void read(), [loop.betweenRounds]); // A round may start or end behind the sheet.
  const known = state === "ready" ? seeds.known.value : undefined;
  const verify = ({ commitment }: Seed) => (
    <VerifyLink {...{ api, link }} of={{ commitment }} name={commitment.slice(0, 8)} />
  );
  return (
    <Dialog name="seeds" kind="sheet" title={fair.title} onClose={close}>
      <div class="seeds">
        <p>{fair.about}</p>
        {state === "loading" && <p class="muted centred">{words.loading}</p>}
        {(state === "failed" || state === "expired") && <LoadFailure expired={state === "expired"} retry={read} />}
        {known && !known.provablyFair && <p class="remark">{fair.off}</p>}
        {known?.active ? (
          <section>
            <h3>{fair.active}</h3>
            <ActiveSeed seed={known.active} receipt={seeds.receipts.of(known.active)} />
            {known.active.rounds > 0 && verify(known.active)}
          </section>
        ) : (
          known?.next && (
            <section>
              <h3>{fair.active}</h3>
              <p class="muted">{fair.noActive}</p>
            </section>
          )
        )}
        {known?.next && <NextSeed loop={loop} commitment={known.next.commitment} />}
        {!!known?.past.length && (
          <section>
            <h3>{fair.revealed}</h3>
            <ul class="list">
              {known.past.map((seed) => (
                <li key={seed.commitment} data-testid="revealed">
                  <div>
                    <code>{seed.commitment.slice(0, 16)}…</code>
                    <small>
                      {fair.roundCount(seed.rounds)}
                      {seed.chosenAt && ` · ${words.time(seed.chosenAt)}`}
                    </small>
                    <Surprise receipt={seeds.receipts.of(seed)} />
                  </div>
                  {verify(seed)}
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </Dialog>
  );
}

function ActiveSeed({ seed, receipt }: { seed: Seed; receipt?: Receipt }) {
  const { fair, locale } = useWords();
  return (
    <>
      <dl>
        <Copyable name="commitment" label={fair.commitment} value={seed.commitment} />
        <Copyable name="client-seed" label={fair.clientSeed} value={seed.clientSeed ?? ""} />
        <div class="fact">
          <dt>{fair.rounds}</dt>
          <dd data-testid="seed-rounds">{seed.rounds.toLocaleString(locale)}</dd>
        </div>
      </dl>
      {(seed.spent || !receipt) && <p class="muted">{seed.spent ? fair.spent : fair.notOwn}</p>}
      <Surprise receipt={receipt} />
    </>
  );
}

function Surprise({ receipt }: { receipt?: Receipt }) {
  const [{ fair }, first] = [useWords(), receipt?.surprises[0]];
  return (
    <>
      {first && <p class="remark">{fair.surprise(first.expected, first.got)}</p>}
      {receipt?.cutShort && <p class="remark">{fair.cutShort(receipt.counter + 1)}</p>}
    </>
  );
}

function NextSeed({ loop, commitment }: { loop: SpinLoop; commitment: string }) {
  const [{ fair }, id] = [useWords(), useId()];
  const [typed, setTyped] = useState<string>();
  const [outcome, setOutcome] = useState<Change | "sending">();
  const [tries, setTries] = useState(0);
  const suggested = useMemo(randomClientSeed, [commitment, tries]);
  const held = loop.autoplay.running.value ? fair.held.autoplay : !loop.betweenRounds && fair.held.round;
  const disabled = !!held || outcome === "sending";
  const refusal = outcome && outcome !== "sending" && outcome !== "changed" && fair.changes[outcome];
  const change = async () => {
    setOutcome("sending");
    const result = await loop.seeds.change(commitment, typed ?? suggested);
    setOutcome(result);
    setTries(tries + 1);
    if (result === "changed") {
      setTyped(undefined);
    }
  };
  // A second Enter would replace the seed that the player has just chosen with a random one.
  const takesEnter = !disabled && (outcome !== "changed" || typed !== undefined);
  return (
    <section>
      <h3>{fair.next}</h3>
      <dl>
        <Copyable name="next-commitment" label={fair.nextCommitment} value={commitment} />
      </dl>
      <div class="field">
        <label for={id}>{fair.newClientSeed}</label>
        <input
          id={id}
          name="clientSeed"
          value={typed ?? suggested}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={!!refusal}
          aria-describedby={`${id}-says`}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && !event.repeat && takesEnter && change()}
        />
        <p id={`${id}-says`} class={refusal ? "refusal" : "muted"} role="status" data-testid="seed-change">
          {refusal || (outcome === "changed" ? fair.changes.changed : fair.hint)}
        </p>
      </div>
      {held && <p class="remark">{held}</p>}
      <div class="actions">
        <Action label={fair.change} disabled={disabled} onClick={change} />
      </div>
    </section>
  );
}
