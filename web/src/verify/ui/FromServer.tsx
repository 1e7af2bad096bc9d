import { useMemo, useState } from "preact/hooks";
import { Denied, Refused } from "../../game/net/http";
import { useWords } from "../../game/text";
import { Action } from "../../game/ui/Dialog";
import { giveUp } from "../receipt";
import { fetchEvidence, NotRevealed, type RecordApi, type Subject } from "../server";
import { useText } from "../text";
import { Downloads } from "./Downloads";
import { NotesForm } from "./NotesForm";
import { OneRound } from "./OneRound";
import { Card } from "./parts";
import { RoundList } from "./RoundList";
import { type Typed, useCheck } from "./usecheck";
import { SeedFacts, Verdict } from "./Verdict";

/** Checks a round, or all of a seed's, that the game has linked to. */
export function FromServer({ api, opened }: { api: RecordApi; opened: Subject }) {
  const text = useText();
  const [asked, ask] = useState<{ subject: Subject; typed?: Typed }>({ subject: opened });
  const { subject, typed } = asked;
  const whole = "commitment" in subject;
  const outcome = useCheck(useMemo(() => ({ gather: () => fetchEvidence(api, subject), whole, typed }), [asked]));
  const again = () => ask({ ...asked });
  if (outcome?.state === "failed" && outcome.error instanceof NotRevealed) {
    return (
      <>
        <Reveal api={api} commitment={outcome.error.seed.commitment} revealed={again} />
        <SeedFacts seed={outcome.error.seed} />
      </>
    );
  }
  const checked = outcome?.state === "done" ? outcome.checked : undefined;
  const round = !whole && checked?.evidence.first.record.rounds[0];
  return (
    <>
      {outcome && <Verdict outcome={outcome} retry={again} />}
      {checked && round && (
        <>
          <Action
            label={text.checkAll}
            onClick={() => ask({ typed, subject: { commitment: checked.report.seed.commitment } })}
          />
          <OneRound round={round} evidence={checked.evidence} />
        </>
      )}
      {checked && whole && <RoundList checked={checked} />}
      {checked && <SeedFacts seed={checked.report.seed} />}
      {(checked || typed) && <NotesForm key="notes" action={text.compare} send={(typed) => ask({ subject, typed })} />}
      {checked && <Downloads checked={checked} />}
    </>
  );
}

function Reveal({ api, commitment, revealed }: { api: RecordApi; commitment: string; revealed(): void }) {
  const [words, text] = [useWords(), useText()];
  const [state, setState] = useState<{ sending?: boolean; refusal?: string }>({});
  const explain = (error: unknown) =>
    error instanceof Denied
      ? words.fair.changes.expired
      : error instanceof Refused && error.code === "conflict"
        ? text.roundOpen
        : text.revealFailed;
  const reveal = () => {
    setState({ sending: true });
    api.reveal(commitment).then(
      () => {
        giveUp(commitment);
        revealed();
      },
      (error) => setState({ refusal: explain(error) }),
    );
  };
  const [title, body] = text.secret;
  return (
    <Card name="secret" title={title}>
      <p>{body}</p>
      <p class="refusal" role="status" data-testid="not-revealed">
        {state.refusal}
      </p>
      <Action label={text.reveal} disabled={state.sending} onClick={reveal} />
    </Card>
  );
}
