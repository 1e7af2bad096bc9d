import { Denied, Refused } from "../../game/net/http";
import { useWords } from "../../game/text";
import { Copyable } from "../../game/ui/Copyable";
import { Action } from "../../game/ui/Dialog";
import { type Report, Uncheckable } from "../check";
import { useText } from "../text";
import { Card, Fact } from "./parts";
import type { Checked, Outcome } from "./usecheck";

/** Says how a check stands. */
export function Verdict({ outcome, retry }: { outcome: Outcome; retry(): void }) {
  const text = useText();
  if (outcome.state === "failed") {
    return <Trouble error={outcome.error} retry={retry} />;
  }
  if (outcome.state === "done") {
    return <Finding checked={outcome.checked} />;
  }
  const { sofar } = outcome;
  return (
    <section class="card" data-outcome="checking">
      <p role="status">{sofar ? text.progress(sofar.checked, sofar.seed.rounds) : text.checking}</p>
      <progress aria-label={text.checking} {...(sofar && { value: sofar.checked, max: sofar.seed.rounds || 1 })} />
    </section>
  );
}

function Trouble({ error, retry }: { error: unknown; retry(): void }) {
  const [words, text] = [useWords(), useText()];
  const refused = error instanceof Denied ? "denied" : error instanceof Refused && "not_found";
  const name = refused || (error instanceof Uncheckable ? "uncheckable" : "failed");
  const [title, body] = text.troubles[name];
  return (
    <Card name="trouble" title={title}>
      <p>{body}</p>
      {error instanceof Uncheckable && (
        <p class="muted" lang="en">
          {error.message}
        </p>
      )}
      {name === "failed" && <Action label={words.tryAgain} onClick={retry} />}
    </Card>
  );
}

function Finding({ checked: { report, notes, receipt } }: { checked: Checked }) {
  const [{ fair }, text] = [useWords(), useText()];
  const typed = notes.commitment && notes.clientSeed ? "typed" : (notes.commitment || notes.clientSeed) && "part";
  const basis = receipt ? "receipt" : typed || "nothing";
  const compared = (
    <p class={basis === "receipt" || basis === "typed" ? undefined : "remark"} data-compared={basis}>
      {text.compared[basis]}
    </p>
  );
  if (report.faults.length === 0) {
    const title = report.checked > 0 ? text.passed(report.checked) : text.passedEmpty;
    return (
      <Card name={basis === "nothing" ? "alone" : "passed"} title={basis === "nothing" ? text.passedAlone : title}>
        {report.checked > 0 && <p>{text.passedBody}</p>}
        {compared}
        {report.jackpots
          .filter(({ paid }) => paid === 0)
          .map(({ counter }) => (
            <p key={counter} class="remark">
              {text.unpaidJackpot(counter)}
            </p>
          ))}
        {receipt?.cutShort && <p class="remark">{fair.cutShort(receipt.counter + 1)}</p>}
      </Card>
    );
  }
  return (
    <Card name="faulty" title={text.faulty}>
      <ul class="faults">
        {[...report.faults.entries()].map(([i, { kind, counter, message }]) => (
          <li key={i} data-fault={kind}>
            {!!counter && <b>{`${text.counter} ${counter} · `}</b>}
            {text.faults[kind]}
            <small lang="en">{message}</small>
          </li>
        ))}
      </ul>
      {compared}
      {!receipt && typed && <p>{text.faultyTyped}</p>}
      <p>{text.faultyBody}</p>
    </Card>
  );
}

export function SeedFacts({ seed }: { seed: Report["seed"] }) {
  const [{ fair }, text] = [useWords(), useText()];
  return (
    <section>
      <h2>{text.seeds}</h2>
      <dl>
        <Copyable name="commitment" label={fair.commitment} value={seed.commitment} />
        {seed.serverSeed && <Copyable name="server-seed" label={text.serverSeed} value={seed.serverSeed} />}
        {seed.clientSeed && <Copyable name="client-seed" label={fair.clientSeed} value={seed.clientSeed} />}
        <Fact label={text.table}>{seed.table}</Fact>
      </dl>
    </section>
  );
}
