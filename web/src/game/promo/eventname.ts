import type { Words } from "../text";

/** A kind of event is the merchant's own identifier, such as first_deposit or bossKill. This makes words of it. */
export function eventName({ promo }: Words, kind: string) {
  const parts = kind
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .split(/[\s_.:/-]+/)
    .filter(Boolean)
    .map((part) => part.toLowerCase());
  const known = Object.entries(promo.eventKinds).find(([common]) => common.replaceAll("_", "") === parts.join(""));
  return known?.[1] ?? (parts.join(" ").replace(/^./, (letter) => letter.toUpperCase()) || kind);
}
