import { useState } from "preact/hooks";
import { readEvidence } from "../files";
import { useText } from "../text";
import { NotesForm } from "./NotesForm";
import { RoundList } from "./RoundList";
import { type Job, type Typed, useCheck } from "./usecheck";
import { SeedFacts, Verdict } from "./Verdict";

const kinds = ["records", "paytable", "strips"] as const;

/** Checks files that the user picks. */
export function FromFiles() {
  const text = useText();
  const [files, setFiles] = useState<Record<(typeof kinds)[number], File[]>>({ records: [], paytable: [], strips: [] });
  const [whole, setWhole] = useState(false);
  const [tried, setTried] = useState(false);
  const [job, setJob] = useState<Job>();
  const outcome = useCheck(job);
  const start = (typed?: Typed) => {
    const [[first, ...rest], [paytable], [strips]] = [files.records, files.paytable, files.strips];
    setTried(true);
    if (first && paytable && strips) {
      setJob({ gather: () => readEvidence({ records: [first, ...rest], paytable, strips }), whole, typed });
    } else {
      document.getElementById(kinds.find((kind) => files[kind].length === 0) ?? "")?.focus();
    }
  };
  return (
    <>
      <section>
        <h2>{text.files}</h2>
        <p>{text.filesBody}</p>
        {kinds.map((kind) => (
          <div class="field" key={kind}>
            <label for={kind}>{text.pick[kind]}</label>
            <input
              id={kind}
              name={kind}
              type="file"
              multiple={kind === "records"}
              aria-describedby={`${kind}-says`}
              onChange={({ currentTarget }) => {
                const picked = [...(currentTarget.files ?? [])];
                setFiles((before) => ({ ...before, [kind]: picked }));
                setJob(undefined); // The verdict was of other files.
              }}
            />
            <p id={`${kind}-says`} class="refusal">
              {tried && files[kind].length === 0 && text.missing}
            </p>
          </div>
        ))}
        <label class="tick">
          <input
            type="checkbox"
            checked={whole}
            onChange={() => {
              setWhole(!whole);
              setJob(undefined);
            }}
          />
          {text.whole}
        </label>
      </section>
      <NotesForm action={text.check} send={start} />
      {outcome && <Verdict outcome={outcome} retry={() => start(job?.typed)} />}
      {outcome?.state === "done" && (
        <>
          <RoundList checked={outcome.checked} />
          <SeedFacts seed={outcome.checked.report.seed} />
        </>
      )}
    </>
  );
}
