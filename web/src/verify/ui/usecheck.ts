import { useEffect, useState } from "preact/hooks";
import type { Receipt } from "../../game/fair/receipts";
import { check, type Evidence, type Notes, type Report, type Result } from "../check";
import { loadVerifier } from "../engine";
import { findReceipt, seenRounds } from "../receipt";

/** What the player has typed. It takes the place of a receipt. */
export type Typed = Pick<Notes, "commitment" | "clientSeed">;

/** A check to make. Each new object is checked anew. */
export interface Job {
  gather(): Promise<Evidence>;
  whole: boolean;
  typed?: Typed;
}

export interface Checked extends Result {
  evidence: Evidence;
  notes: Notes;
  receipt?: Receipt;
}

export type Outcome =
  { state: "checking"; sofar?: Report } | { state: "failed"; error: unknown } | { state: "done"; checked: Checked };

async function run({ gather, whole, typed }: Job, onProgress: (sofar: Report) => void, wanted: AbortSignal) {
  const [evidence, verifier] = await Promise.all([gather(), loadVerifier()]);
  const receipt = typed ? undefined : findReceipt(evidence.first.record.seed.commitment);
  const notes = {
    commitment: receipt?.commitment,
    clientSeed: receipt?.clientSeed,
    rounds: receipt?.counter,
    ...typed,
    whole,
  };
  return { ...(await check(verifier, evidence, notes, seenRounds(), onProgress, wanted)), evidence, notes, receipt };
}

/** An outcome is returned only with its own job, so an old verdict never stands beside a new question. */
export function useCheck(job: Job | undefined): Outcome | undefined {
  const [latest, setLatest] = useState<{ job: Job; outcome: Outcome }>();
  useEffect(() => {
    if (!job) {
      return;
    }
    const wanted = new AbortController();
    const show = (outcome: Outcome) => wanted.signal.aborted || setLatest({ job, outcome });
    run(job, (sofar) => show({ state: "checking", sofar }), wanted.signal).then(
      (checked) => show({ state: "done", checked }),
      (error) => show({ state: "failed", error }),
    );
    return () => wanted.abort();
  }, [job]);
  return job && (latest?.job === job ? latest.outcome : { state: "checking" });
}
