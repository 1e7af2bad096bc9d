// A second verifier of provably fair rounds, written from the manual alone (docs/games/provably-fair.md, games.md and
// mechanics.md), which the tests hold against real rounds. It shares no code with slotd, to show that the manual is
// enough. It checks each round as far as its first screen, and not its wins or later steps.
//
// Usage: node independent.js MATH_DIR RECORD...
// Prints {"checked": N, "faults": [...]}, and exits with 1 if there is a fault.

import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest();

function fromHex(text, name) {
  if (!/^[0-9a-f]{64}$/i.test(text)) throw new Error(`${name} is not 64 hexadecimal digits`);
  return Buffer.from(text, "hex");
}

// Each argument's length in 4 bytes, the highest first, and then the argument.
function fields(...values) {
  const parts = values.flatMap((value) => {
    const bytes = Buffer.from(value);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length);
    return [length, bytes];
  });
  return Buffer.concat(parts);
}

function roundKey(serverSeed, clientSeed, counter) {
  const count = Buffer.alloc(8);
  count.writeBigUInt64BE(BigInt(counter));
  const message = fields("slotd round 1", clientSeed, count);
  return createHmac("sha256", serverSeed).update(message).digest();
}

// The quarter round of RFC 8439. The array is a Uint32Array, so its sums are modulo 2^32.
function quarterRound(x, a, b, c, d) {
  const mix = (sum, addend, target, bits) => {
    x[sum] += x[addend];
    const word = x[target] ^ x[sum];
    x[target] = (word << bits) | (word >>> (32 - bits));
  };
  mix(a, b, d, 16);
  mix(c, d, b, 12);
  mix(a, b, d, 8);
  mix(c, d, b, 7);
}

function block(key, number) {
  const x = Uint32Array.of(0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, ...key, number, 0, 0, 0);
  for (let double = 0; double < 4; double++) {
    for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
    for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + ((i + 1) % 4), 8 + ((i + 2) % 4), 12 + ((i + 3) % 4));
  }
  for (let i = 0; i < 8; i++) x[4 + i] += key[i];
  return x;
}

// The endless stream of 32-bit words that ChaCha8Rand makes from 32 bytes.
function* words(bytes) {
  let key = Array.from({ length: 8 }, (_, i) => bytes.readUInt32LE(4 * i));
  while (true) {
    const batch = [];
    for (let first = 0; first < 16; first += 4) {
      const four = [0, 1, 2, 3].map((i) => block(key, first + i));
      for (let word = 0; word < 16; word++) batch.push(...four.map((x) => x[word]));
    }
    yield* batch.slice(0, 248);
    key = batch.slice(248);
  }
}

// A position below n. The product can pass 2^53 when n is a sum of weights, so it is a BigInt.
function position(stream, n) {
  if (!(n >= 1)) throw new Error("the math has an empty strip, or weights that add up to nothing");
  const range = 2n ** 32n;
  while (true) {
    const product = BigInt(stream.next().value) * BigInt(n);
    if (product % range >= range % BigInt(n)) return Number(product / range);
  }
}

// Weights are a number, or {value: weight}. One value alone takes no draw.
function drawByWeight(stream, weights) {
  if (typeof weights === "number") return weights;
  const values = Object.keys(weights).sort((a, b) => a - b);
  if (values.length === 1) return Number(values[0]);
  const total = values.reduce((sum, value) => sum + weights[value], 0);
  let rest = position(stream, total);
  for (const value of values) {
    rest -= weights[value];
    if (rest < 0) return Number(value);
  }
}

// The grid of a round's first step, as [row][col].
function firstScreen(paytable, reels, key) {
  const { grid, wildReels, large } = paytable;
  const stream = words(key);
  const stops = reels.map((strip) => position(stream, strip.length));
  const second = words(sha256(key));
  const weights = grid.heights ?? grid.rows;
  const heights = reels.map((_, col) => drawByWeight(second, Array.isArray(weights) ? weights[col] : weights));
  const symbol = (col, offset) => reels[col][(stops[col] + offset) % reels[col].length];
  const cell = (row, col) => {
    if (row >= heights[col]) return "";
    if (wildReels?.includes(col + 1)) return "wild";
    if (!large?.reels.includes(col + 1)) return symbol(col, row);
    return symbol(Math.min(...large.reels) - 1, Math.floor(row / (large.rows ?? grid.rows)));
  };
  return Array.from({ length: grid.rows }, (_, row) => reels.map((_, col) => cell(row, col)));
}

function* counterFaults(rounds, last) {
  if (!Number.isSafeInteger(last) || last < 0) throw new Error("seed.rounds is not a count");
  let next = 1;
  for (const counter of rounds.map((round) => round.counter).sort((a, b) => a - b)) {
    if (!Number.isInteger(counter) || counter < 1 || counter > last) {
      yield `counter ${counter} is not one of 1 to ${last}`;
      continue;
    }
    if (counter < next) yield `counter ${counter} is repeated`;
    if (counter > next) yield `counters ${next} to ${counter - 1} are missing`;
    next = counter + 1;
  }
  if (next <= last) yield `counters ${next} to ${last} are missing`;
}

function* roundFaults(paytable, table, seed, round) {
  const { mode } = round;
  if (mode && !Object.hasOwn(paytable.betModes ?? {}, mode)) return yield `the game has no bet mode ${mode}`;
  const id = mode ? `${seed.table}.${mode}` : seed.table;
  if (round.table !== id) yield `its table is ${round.table}, not ${id}`;
  const key = roundKey(fromHex(seed.serverSeed, "serverSeed"), seed.clientSeed, round.counter);
  if (!key.equals(fromHex(round.key, "a round's key"))) yield "its key does not come from the seeds and the counter";
  const reels = mode ? (table.modes[mode].reels ?? table.reels) : table.reels;
  const grid = firstScreen(paytable, reels, key);
  if (!isDeepStrictEqual(round.steps?.[0]?.grid, grid)) yield `its first screen should be ${JSON.stringify(grid)}`;
}

function readMath(dir, name, fingerprint) {
  const bytes = readFileSync(join(dir, `${name}.json`));
  if (!sha256(bytes).equals(fingerprint)) throw new Error(`${name}.json does not have the record's fingerprint`);
  return JSON.parse(bytes);
}

// Adds to the report, and throws at a fault that leaves nothing more to check.
function verify(report, dir, ...paths) {
  if (paths.length === 0) throw new Error("usage: node independent.js MATH_DIR RECORD...");
  const records = paths.map((path) => JSON.parse(readFileSync(path, "utf8")));
  const { seed } = records[0];
  for (const [i, record] of records.entries()) {
    if (record.format !== 1) throw new Error(`${paths[i]} is not a record of format 1`);
    if (!isDeepStrictEqual(record.seed, seed)) throw new Error(`${paths[i]} has another seed than ${paths[0]}`);
  }
  const fingerprints = [fromHex(seed.paytable, "paytable"), fromHex(seed.strips, "strips")];
  const paytable = readMath(dir, "paytable", fingerprints[0]);
  const { tables } = readMath(dir, "strips", fingerprints[1]);
  if (!seed.serverSeed) throw new Error("the server seed is not revealed");
  const committed = fields("slotd commitment 1", fromHex(seed.serverSeed, "serverSeed"), ...fingerprints, seed.table);
  if (!sha256(committed).equals(fromHex(seed.commitment, "commitment"))) {
    report.faults.push("the server seed does not give the commitment");
  }
  if (!Object.hasOwn(tables, seed.table)) throw new Error(`strips.json has no table ${seed.table}`);
  const rounds = records.flatMap((record) => record.rounds ?? []);
  report.faults.push(...counterFaults(rounds, seed.rounds));
  for (const round of rounds) {
    for (const fault of roundFaults(paytable, tables[seed.table], seed, round)) {
      report.faults.push(`round ${round.counter}: ${fault}`);
    }
    report.checked++;
  }
}

const report = { checked: 0, faults: [] };
try {
  verify(report, ...process.argv.slice(2));
} catch (error) {
  report.faults.push(error.message);
}
console.log(JSON.stringify(report));
process.exitCode = report.faults.length > 0 ? 1 : 0;
