import type { Currency, MarketResult, Prize } from "../../generated/admin";
import { scaleText } from "../currencies/scale";
import { count, moment, multiple, oddsText, rate, words } from "../format";
import { currencies, currencyOf, firstCurrency, money } from "../money";
import { verdictText } from "../sports/results";

const rates = new Set(["target", "rate", "cap", "revenueShare", "freeRoundsCap"]);
const amounts = new Set([
  "amount",
  "balance",
  "bet",
  "win",
  "betLevels",
  "currencyLevels",
  "referenceBet",
  "jackpotSeed",
  "jackpotWin",
  "leastBet",
  "reward",
  "per",
  "firstPrize",
]);
const betAmounts = new Set(["limit", "liabilityLimit", "maxReturn", "stake", "possibleReturn", "returned", "debt"]);
const limits = new Set(["maxBet", "dailyLossLimit"]);

export interface Difference {
  field: string;
  before?: string;
  after?: string;
}

/**
 * The fields that differ between two values of the log, in the units that people use.
 * Amounts are in the given currency, but for those in a part that names its own, or is filed under one.
 */
export function differences(before: unknown, after: unknown, currency = firstCurrency.value): Difference[] {
  const [old, now] = [new Map(flatten(before, [], currency)), new Map(flatten(after, [], currency))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((field) => ({ field, before: old.get(field), after: now.get(field) }))
    .filter((difference) => difference.before !== difference.after);
}

const ownCurrency = (value: unknown, otherwise: string) =>
  value instanceof Object && "currency" in value && typeof value.currency === "string" && value.currency
    ? value.currency
    : otherwise;

function flatten(value: unknown, path: string[], around: string): [field: string, text: string][] {
  const currency = ownCurrency(value, around);
  if (value === null || value === undefined || value === "") {
    return [];
  }
  // Its fields are outcomes' names, which must keep their spelling.
  if (typeof value === "object" && path.at(-1) === "odds") {
    return Object.entries(value).map(([outcome, odds]) => [`Odds of “${outcome}”`, oddsText(Number(odds))]);
  }
  if (typeof value === "object" && !Array.isArray(value)) {
    return fieldsOf(value, currency).flatMap(([name, inner]) =>
      flatten(inner, [...path, name], currencyOf(name) ? name : currency),
    );
  }
  // One by one, so that a change to one weight does not show as a change to all the awards.
  if (haveCodes(value)) {
    const ofCurrencies = path.at(-1) === "otherCurrencies";
    return value.flatMap(({ code, ...item }) =>
      ofCurrencies ? flatten(item, [...path, code], code) : flatten(item, [...path, `“${code}”`], currency),
    );
  }
  const field = path.map((name) => (name.startsWith("“") || currencyOf(name) ? name : words(name))).join(" › ");
  return [[field || "Value", show(path.findLast((name) => !currencyOf(name)) ?? "", value, currency)]];
}

const haveCodes = (value: unknown): value is { code: string }[] =>
  Array.isArray(value) && value.length > 0 && value.every((item: unknown) => item instanceof Object && "code" in item);

const notMoney = new Set<unknown>(["points", "draws", "goods", "nothing", "free_rounds"]);

function fieldsOf(value: object, currency: string): [string, unknown][] {
  const [first] = currencies.value;
  if ("scale" in value && first) {
    const { code, decimals, decimalsGuessed, scale } = value as Currency;
    return Object.entries({
      code,
      decimals,
      decimalsGuessed: decimalsGuessed || undefined,
      scale: scaleText({ code, decimals, scale }, first),
    });
  }
  if ("seenClaims" in value) {
    const verdict = value as MarketResult;
    return Object.entries({ event: verdict.names.event, market: verdict.names.market, verdict: verdictText(verdict) });
  }
  // Only its kind says whether the amount of a lucky draw's award is money.
  if (!("kind" in value && notMoney.has(value.kind) && "amount" in value)) {
    return Object.entries(value);
  }
  const { amount, cost } = value as Prize;
  return Object.entries({ ...value, amount: count(amount), cost: cost && money(cost, currency) });
}

function show(name: string, value: unknown, around: string): string {
  const currency = ownCurrency(value, around);
  if (Array.isArray(value)) {
    return value.map((item) => show(name, item, currency)).join("; ") || "none";
  }
  if (typeof value === "object" && value !== null && "en" in value) {
    return Object.values(value).join(" / ");
  }
  if (typeof value === "object" && value !== null) {
    // In the order in which MySQL keeps them, so that a value that was stored compares equal to one that was not.
    return Object.entries(value)
      .toSorted(([a], [b]) => a.length - b.length || (a < b ? -1 : 1))
      .map(([inner, item]) => `${words(inner)} ${show(inner, item, currency)}`)
      .join(", ");
  }
  if (typeof value === "boolean") {
    return value ? "yes" : "no";
  }
  if (typeof value === "string" && /(At|Until)$/.test(name) && Date.parse(value)) {
    return moment(value);
  }
  if (typeof value === "number" && limits.has(name)) {
    return value === 0 ? "no limit" : money(value, currency);
  }
  if (typeof value === "number" && name === "multiple") {
    return multiple(value);
  }
  if (typeof value === "number" && name === "odds") {
    return oddsText(value);
  }
  if (typeof value === "number" && rates.has(name)) {
    return rate(value);
  }
  return typeof value === "number" && (amounts.has(name) || betAmounts.has(name))
    ? money(value, currency)
    : String(value);
}
