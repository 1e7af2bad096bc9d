/** Why some text is no stake. */
export type StakeProblem = "empty" | "unreadable" | "ambiguous" | "decimals" | "zero";

/** Takes out the marks between thousands where they can be nothing else, and leaves a point as the decimal mark. */
function plain(text: string, digits: number): string | undefined {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    return digits === 0 ? text.replace(",", "") : undefined; // A thousand to some, and one to others.
  }
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) {
    return text.replaceAll(",", "");
  }
  if (/^[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,}|( \d{3})+([.,]\d*)?)$/.test(text)) {
    return text.replaceAll(text.includes(" ") ? " " : ".", "").replace(",", ".");
  }
  return text.replace(",", ".");
}

/** Reads major units as people type them, and returns minor units. One too large to be exact is above every limit. */
export function parseStake(typed: string, digits: number): number | StakeProblem {
  // A Chinese keyboard gives wide digits, and its own full stop.
  const text = plain(typed.normalize("NFKC").replaceAll("。", ".").trim(), digits);
  if (!text) {
    return text === undefined ? "ambiguous" : "empty";
  }
  const [read, whole = "", fraction = ""] = /^(\d*)(?:\.(\d*))?$/.exec(text) ?? [];
  if (!read) {
    return "unreadable";
  }
  return fraction.length > digits ? "decimals" : Number(whole + fraction.padEnd(digits, "0")) || "zero";
}

/** Minor units as a player would type them. */
export function stakeText(amount: number, digits: number): string {
  const text = String(amount).padStart(digits + 1, "0");
  const [whole, fraction] = [text.slice(0, text.length - digits), text.slice(text.length - digits)];
  return Number(fraction) ? `${whole}.${fraction}` : whole;
}
