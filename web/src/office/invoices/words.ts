import type { Bearer, Bearers, BillingTerms, InvoiceSummary } from "../../generated/admin";
import { moneyFormat, type Units } from "../../shared/money";
import { rate } from "../format";

/** With the decimals that came with the amounts, since a closed invoice keeps its own. */
export const moneyIn = (units: Units) => moneyFormat(units, "en");

const months = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** Turns 2026-03 into March 2026. What is no month stays as it is. */
export function monthName(month: string): string {
  const first = Date.parse(`${month}-01T00:00:00Z`);
  return Number.isNaN(first) ? month : months.format(first);
}

export function addMonths(month: string, n: number): string {
  const date = new Date(`${month}-01T00:00:00Z`);
  date.setUTCMonth(date.getUTCMonth() + n);
  return date.toISOString().slice(0, 7);
}

export const costs: [keyof Bearers, string][] = [
  ["prizes", "Prizes"],
  ["gifts", "Gifts and adjustments"],
  ["rebates", "Rebates"],
  ["freeRounds", "Free rounds"],
];

export const bearers: Record<Bearer, string> = { merchant: "The merchant", house: "The house", shared: "Shared" };

export const dues = ({ sections }: InvoiceSummary) => sections.map((s) => moneyIn(s)(s.due)).join(" · ");

/** The cap on free rounds, where the house has a part in them. */
export const capOf = (terms: BillingTerms) =>
  terms.bearers.freeRounds === "merchant" ? undefined : `${rate(terms.freeRoundsCap)} of revenue`;
