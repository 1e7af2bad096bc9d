// Every amount is in minor units of some currency, and nothing here has a default one: take it from what the amount belongs to.
import { computed } from "@preact/signals";
import type { Currency } from "../generated/admin";
import { moneyFormat } from "../shared/money";
import { me } from "./api/client";
import { count, decimalText } from "./format";

/** The platform's currencies, its first one first. */
export const currencies = computed(() => me.value?.currencies ?? []);
/** The one in which shared settings are given, such as a game's bet levels. */
export const firstCurrency = computed(() => me.value?.currency ?? "");

const formats = computed(
  () => new Map(currencies.value.map(({ code, decimals }) => [code, moneyFormat({ currency: code, decimals }, "en")])),
);

/** It is undefined for a few seconds after a colleague has added one. */
export const currencyOf = (code: string): Currency | undefined => currencies.value.find((c) => c.code === code);

export const money = (minorUnits: number, currency: string) =>
  formats.value.get(currency)?.(minorUnits) ?? `${count(minorUnits)} minor units of ${currency}`;

export const signedMoney = (minorUnits: number, currency: string) =>
  (minorUnits > 0 ? "+" : "") + money(minorUnits, currency);

/** Writes an amount as people type it. */
export const amountText = (minorUnits: number, currency: string) =>
  decimalText(minorUnits, currencyOf(currency)?.decimals ?? 0);

/** The most that one person may move alone. */
export const approvalLimit = (currency: string) => currencyOf(currency)?.approvalLimit ?? 0;

/** Adds amounts up within each currency, and lists the sums: "€12.50 and ¥300". It is "" for none. */
export function totals(amounts: { amount: number; currency: string }[]): string {
  const sums = new Map<string, number>();
  for (const { amount, currency } of amounts) {
    sums.set(currency, (sums.get(currency) ?? 0) + amount);
  }
  return new Intl.ListFormat("en").format([...sums].map(([currency, sum]) => money(sum, currency)));
}
