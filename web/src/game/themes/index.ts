import type { Paytable } from "../../generated/player";

// A theme is a folder named for its game, with an SVG for each symbol, and colours in styles/themes.css.
const files = import.meta.glob<string>("./*/*.svg", { eager: true, query: "?url", import: "default" });
const gems = 12;

export interface Theme {
  name: string;
  backdrop?: string;
  logo?: string;
  mascot?: string;
  /** A symbol's picture. It has a label only where the picture alone would be ambiguous. */
  art(symbol: string): { url: string; label: string };
}

/** Any game plays: whatever its own theme lacks comes from the plain one. */
export function themeOf({ gameId, symbols }: Paytable): Theme {
  const own = (file: string) => files[`./${gameId}/${file}.svg`];
  const plain = (file: string) => files[`./plain/${file}.svg`];
  const ordinary = symbols.filter((symbol) => symbol !== "wild" && symbol !== "scatter");
  const gem = (symbol: string) => plain(`gem${String((ordinary.indexOf(symbol) % gems) + 1).padStart(2, "0")}`);
  return {
    name: own("backdrop") ? gameId : "plain",
    backdrop: own("backdrop") ?? plain("backdrop"),
    logo: own("logo"),
    mascot: own("mascot"),
    art: (symbol) => ({
      url: own(symbol) ?? (ordinary.includes(symbol) ? gem(symbol) : plain(symbol)) ?? "",
      label: !own(symbol) && ordinary.length > gems ? symbol : "",
    }),
  };
}
