// Odds are integers times 10,000. The sums are the platform's own, so a slip shows exactly what its bet will return.

const one = 10_000n;
const longestShown = 1_000_000n * one;

/** The amount times all of the odds, rounded down once. */
function times(amount: bigint, odds: number[]) {
  return odds.reduce((product, each) => product * BigInt(each), amount) / one ** BigInt(odds.length);
}

/** What a stake returns if every leg wins, and whether the largest return cut that. */
export function possibleReturn(stake: number, odds: number[], maxReturn: number) {
  const whole = times(BigInt(stake), odds);
  const capped = whole > BigInt(maxReturn);
  return { amount: capped ? maxReturn : Number(whole), capped };
}

/** One leg's odds or the product of several, as 1.90 or 7.3815. It is cut short, and never rounded up. */
export function oddsText(...odds: number[]): string {
  const product = times(one, odds);
  if (product > longestShown) {
    return `${(longestShown / one).toLocaleString("en")}+`;
  }
  const decimals = String(product % one)
    .padStart(4, "0")
    .replace(/0{1,2}$/, "");
  return `${(product / one).toLocaleString("en")}.${decimals}`;
}
