// Evidence from files that the user picks. They never leave the browser.

import type { SeedRecord } from "../generated/player";
import { type Evidence, type RecordFile, Uncheckable } from "./check";

/** That of a record in engine/fair. The math's own limits are lower. */
const maxFileBytes = 256 << 20;

export interface Picked {
  records: [File, ...File[]];
  paytable: File;
  strips: File;
}

/** Only the verifier judges a record's shape, so nothing of it is shown before that has. */
async function readRecord(file: File): Promise<RecordFile> {
  const text = await file.text();
  let record: SeedRecord | null;
  try {
    record = JSON.parse(text);
  } catch {
    record = null;
  }
  if (!record?.seed) {
    throw new Uncheckable(`${file.name}: this is no record of a seed in UTF-8 JSON`);
  }
  return { file, record };
}

export async function readEvidence({ records, paytable, strips }: Picked): Promise<Evidence> {
  const large = [...records, paytable, strips].find(({ size }) => size > maxFileBytes);
  if (large) {
    throw new Uncheckable(`${large.name}: the file is larger than the limit of ${maxFileBytes} bytes`);
  }
  async function* later() {
    for (const file of records.slice(1)) {
      yield await readRecord(file);
    }
  }
  return { paytable, strips, first: await readRecord(records[0]), later: later() };
}
