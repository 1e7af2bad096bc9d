import type { Paytable } from "../../generated/player";
import { plainPictures } from "./pictures";

// A theme is a folder named for its game, with an SVG for each symbol, and colours in styles/themes.css.
const files = import.meta.glob<string>("./*/*.svg", { eager: true, query: "?url", import: "default" });

export interface Theme {
  name: string;
  backdrop?: string;
  logo?: string;
  mascot?: string;
  /** A symbol's picture. It has a label only where the picture alone would be ambiguous. */
  art(symbol: string): { url: string; label: string };
}

/** Any game plays: whatever its own theme lacks comes from the plain one. */
export function themeOf(paytable: Paytable): Theme {
  const { gameId, symbols } = paytable;
  const own = (file: string) => files[`./${gameId}/${file}.svg`];
  const plain = (file: string) => files[`./plain/${file}.svg`];
  const standIns = plainPictures(paytable);
  const urlOf = (symbol: string) => own(symbol) ?? plain(standIns.get(symbol) ?? symbol) ?? "";
  const urls = symbols.map(urlOf);
  return {
    name: own("backdrop") ? gameId : "plain",
    backdrop: own("backdrop") ?? plain("backdrop"),
    logo: own("logo"),
    mascot: own("mascot"),
    art(symbol) {
      const url = urlOf(symbol);
      return { url, label: urls.indexOf(url) === urls.lastIndexOf(url) ? "" : symbol };
    },
  };
}
