import type { Currency } from "../../generated/admin";
import { moneyFormat } from "../../shared/money";

type Scaled = Pick<Currency, "code" | "decimals" | "scale">;

/** For a currency that need not be stored yet. */
export const formatOf = ({ code, decimals }: Scaled) => moneyFormat({ currency: code, decimals }, "en");

const unscaled = 1_000_000n;

/** "$1.00 plays as ¥150". It takes ten, a hundred and so on of the first currency where one makes no whole amount. */
export function scaleText(currency: Scaled, first: Scaled): string {
  const scale = BigInt(currency.scale);
  let unit = 10n ** BigInt(first.decimals);
  while ((unit * scale) % unscaled !== 0n) {
    unit *= 10n;
  }
  return `${formatOf(first)(Number(unit))} plays as ${formatOf(currency)(Number((unit * scale) / unscaled))}`;
}
