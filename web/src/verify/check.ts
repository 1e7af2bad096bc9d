import type { SeenRound } from "../game/fair/receipts";
import { pause } from "../game/wait";
import type { RecordRound, SeedRecord } from "../generated/player";
import { differencesFromSeen } from "./seen";

/** What web/verifier exports. Each returns JSON: an error, or the report so far. */
export interface Verifier {
  begin(paytable: Uint8Array, strips: Uint8Array, notes: string): string;
  add(record: Uint8Array): string;
}

// These three are those of engine/fair/check.go.

export interface Notes {
  commitment?: string;
  clientSeed?: string;
  rounds?: number;
  whole?: boolean;
}

export interface Fault {
  kind: "seed" | "table" | "counter" | "key" | "step" | "win";
  counter?: number;
  message: string;
}

export interface Report {
  seed: SeedRecord["seed"];
  checked: number;
  bets: number;
  wins: number;
  jackpots: { counter: number; paid: number; free?: boolean }[];
  faults: Fault[];
}

/** A record, and the file that has it. */
export interface RecordFile {
  file: File;
  record: SeedRecord;
}

/** All that one check reads. The later records are fetched or read only as it gets to them. */
export interface Evidence {
  paytable: File;
  strips: File;
  first: RecordFile;
  later: AsyncIterable<RecordFile> | RecordFile[];
}

export interface Result {
  report: Report;
  /** Without their steps, which can be many. */
  rounds: Omit<RecordRound, "steps">[];
  records: File[];
}

/** A file cannot be checked, which accuses nobody. The message names it, and is in English. */
export class Uncheckable extends Error {}

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

function reportIn(answer: string, about: string): Report {
  const { error, report }: { error?: string; report?: Report } = JSON.parse(answer);
  if (!report) {
    throw new Uncheckable(`${about}: ${error}`);
  }
  return report;
}

/** The verifier holds one check at a time, so one that is no longer wanted must not touch it again. */
export async function check(
  verifier: Verifier,
  { paytable, strips, first, later }: Evidence,
  notes: Notes,
  seen: SeenRound[],
  onProgress: (report: Report) => void,
  wanted: AbortSignal,
): Promise<Result> {
  const math = [await bytesOf(paytable), await bytesOf(strips)] as const;
  wanted.throwIfAborted();
  const report = reportIn(verifier.begin(...math, JSON.stringify(notes)), `${paytable.name}, ${strips.name}`);
  const [result, rounds] = [{ report, records: [] as File[] }, new Map<number, Result["rounds"][number]>()];
  const differences: Fault[] = [];
  const add = async ({ file, record }: RecordFile) => {
    const bytes = await bytesOf(file);
    await pause(0, wanted); // The page paints, and takes presses.
    wanted.throwIfAborted();
    result.report = reportIn(verifier.add(bytes), file.name);
    result.records.push(file);
    differences.push(...differencesFromSeen(record, seen));
    for (const { steps: _, ...round } of record.rounds ?? []) {
      rounds.set(round.counter, round);
    }
    onProgress(result.report);
  };
  await add(first);
  for await (const record of later) {
    await add(record);
  }
  result.report.faults.push(...differences);
  return { ...result, rounds: [...rounds.values()].sort((a, b) => a.counter - b.counter) };
}

const quoted = (word: string) => (/^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The same check, for a POSIX shell in the folder that has the files. */
export function commandFor(records: File[], { commitment, clientSeed, rounds, whole }: Notes) {
  return [
    "slotd verify",
    ...records.map(({ name }) => quoted(name)),
    "--math .",
    commitment && `--commitment=${quoted(commitment)}`,
    clientSeed && `--client-seed=${quoted(clientSeed)}`,
    rounds && `--rounds=${rounds}`,
    whole && "--whole",
  ]
    .filter(Boolean)
    .join(" ");
}
