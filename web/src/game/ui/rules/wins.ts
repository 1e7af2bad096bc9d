// How symbols win, and the reels that they land on.

import { type Context, type Figure, pictured, type Section, type Sentences } from "./section";
import { bands, greatestHeights, hasPays, reelHeights, type SpinRules } from "./spin";
import { multiplies } from "./wilds";

export function winsSection(context: Context, lines: number): Section {
  const { words, spin } = context;
  const { direction = "left" } = spin;
  if (spin.wins) {
    const { title, rule } = words.explain[spin.wins];
    return { id: "wins", title, says: [rule], figure: countExample(context) };
  }
  if (spin.ways) {
    const title = heightsAreDrawn(spin) ? words.explain.upToWays(spin.ways) : words.ways(spin.ways);
    return { id: "wins", title, says: [words.waysRule[direction]], figure: waysExample(context) };
  }
  return {
    id: "wins",
    title: words.lines(lines),
    says: [words.linesRule[direction], ...groupRules(context)],
    figure: { kind: "lines", heights: greatestHeights(spin) },
  };
}

const heightsAreDrawn = (spin: SpinRules) => reelHeights(spin).some((heights) => heights.length > 1);

function groupRules({ words: { explain }, spin }: Context): Sentences {
  const groups = Object.entries(spin.groups ?? {}).flatMap(([name, group]) => (hasPays(spin, name) ? [group] : []));
  const loose = groups.filter((group) => group.anywhere);
  return [
    groups.some((group) => group.symbols.length > 1) && explain.groupRule,
    ...loose.map((group) => explain.looseGroupRule(explain.or(group.symbols.map(pictured)))),
    loose.length > 0 &&
      spin.wilds.size > 0 &&
      explain.looseWildRule([...spin.wilds.values()].some((wild) => multiplies(wild, spin))),
  ];
}

export function reelsSection({ words: { explain }, spin }: Context): Section {
  const { grid, wildReels, large } = spin;
  const numbered = (reels: number[]) => explain.reels.numbered(reels.toSorted((a, b) => a - b));
  const heights = reelHeights(spin).map((values) => {
    const [least = 0, most = 0] = [values[0], values.at(-1)];
    return values.length > 2 && most - least < values.length ? `${least}-${most}` : explain.or(values.map(String));
  });
  const tall = large?.rows ?? grid.rows;
  return {
    id: "reels",
    title: explain.reels.title,
    says: [
      !!grid.heights && explain.reels.heights(new Set(heights).size === 1 ? heights.slice(0, 1) : heights),
      heightsAreDrawn(spin) && explain.reels.drawn,
      wildReels && explain.reels.wild(numbered(wildReels), pictured("wild")),
      large && tall === 1 && explain.reels.twins(numbered(large.reels)),
      large && tall > 1 && explain.reels.large(numbered(large.reels), large.reels.length, tall),
    ],
  };
}

/** The first symbol that pays and is no wild, with the least count that it pays for. */
function firstPayer(spin: SpinRules) {
  const symbol = spin.symbols.find((symbol) => !spin.wilds.has(symbol) && hasPays(spin, symbol));
  return symbol ? { symbol, least: bands(spin.pays[symbol], 0)[0]?.from ?? 0 } : undefined;
}

const reelsOf = (spin: SpinRules, shows: (row: number, col: number, height: number) => boolean) =>
  greatestHeights(spin).map((height, col) => Array.from({ length: height }, (_, row) => shows(row, col, height)));

/** The shortest paying run, with two cells on its second and third reels. */
function waysExample({ words, spin }: Context): Figure | undefined {
  const payer = firstPayer(spin);
  if (!payer || greatestHeights(spin).some((height) => height < 2)) {
    return undefined;
  }
  const onReel = Array.from({ length: Math.max(payer.least, 3) }, (_, col) => (col === 1 || col === 2 ? 2 : 1));
  return {
    kind: "example",
    symbol: payer.symbol,
    reels: reelsOf(spin, (row, col, height) => (row + col) % height < (onReel[col] ?? 0)),
    caption: words.waysExample(onReel.join(" × "), 2 * 2),
  };
}

/** The smallest win: cells strewn over the screen, or those nearest to its middle, which touch. */
function countExample({ words, spin }: Context): Figure | undefined {
  const payer = firstPayer(spin);
  if (!payer) {
    return undefined;
  }
  const { rows, cols } = spin.grid;
  const fromMiddle = (row: number, col: number) => Math.abs(row - (rows >> 1)) + Math.abs(col - (cols >> 1));
  const strewn = (row: number, col: number) => ((row * cols + col) * 0.618) % 1;
  const rank = spin.wins === "clusters" ? fromMiddle : strewn;
  const shown = greatestHeights(spin)
    .flatMap((height, col) => Array.from({ length: height }, (_, row) => [row, col] as const))
    .sort((a, b) => rank(...a) - rank(...b))
    .slice(0, payer.least);
  return {
    kind: "example",
    symbol: payer.symbol,
    reels: reelsOf(spin, (row, col) => shown.some((cell) => cell[0] === row && cell[1] === col)),
    caption: words.explain[spin.wins ?? "anywhere"].example(payer.least),
  };
}
