import type { ScatterRule } from "../../../generated/player";
import { multiplierKinds } from "./multipliers";
import { hasSimpleScatter, onFirstScreenOnly } from "./scatters";
import { amount, type Card, type Context, type Section } from "./section";
import { type Band, bands, cellCount, hasPays, scatterBands } from "./spin";
import { hasSimpleWild } from "./wilds";

export function paysSection(context: Context): Section {
  const { words, spin, bet } = context;
  const scatter = hasSimpleScatter(context) ? spin.scatters.get("scatter") : undefined;
  return {
    id: "pays",
    title: words.pays,
    says: [
      words.paysAt(words.money(bet)),
      !!spin.ways && words.perWayRule,
      hasSimpleWild(context) && words.wildRule(spin.scatters.has("scatter")),
      !!(scatter?.pays ?? scatter?.spins) && words.scatterRule(onFirstScreenOnly(spin)),
      scatter?.pays && words.scatterPayRule,
      multipliersMeet(context) && words.explain.multipliersMeet,
    ],
    figure: { kind: "pays", cards: [...spin.symbols.flatMap((s) => cardsOf(context, s)), ...groupCards(context)] },
  };
}

/** The ladder over the reels already shows the cascade's and the free spins' multipliers as one. */
function multipliersMeet({ main, free }: Context) {
  return [main, free].map(multiplierKinds).some((kinds) => kinds.length > 1 && kinds.join() !== "cascade,freeSpins");
}

function rows(context: Context, table: Band<number>[], betUnits?: number): Card["pays"] {
  const count = ({ from, to }: Band<number>) => (!to ? `${from}+` : to === from ? `${from}×` : `${from}-${to}`);
  return table.map((band): Card["pays"][number] => [count(band), amount(context, band.value, betUnits)]).toReversed();
}

function ownPays(context: Context, name: string) {
  const { spin } = context;
  return rows(context, bands(spin.pays[name], spin.wins ? cellCount(spin) : spin.grid.cols), spin.betUnits);
}

/** A symbol that pays both as itself and as a scatter has a card for each. */
function cardsOf(context: Context, symbol: string): Card[] {
  const { words, spin } = context;
  const [pays, scatter] = [ownPays(context, symbol), spin.scatters.get(symbol)];
  const roles: [has: boolean, note: string][] = [
    [spin.wilds.has(symbol), words.wildCard],
    [symbol === spin.feature?.holdAndWin?.symbol, words.explain.hold.card],
    [symbol === spin.multiplierSymbol?.symbol, words.explain.multiplierSymbol.card],
  ];
  const note = pays.length > 0 ? undefined : roles.find(([has]) => has)?.[1];
  return [
    ...(pays.length > 0 || note ? [{ id: symbol, symbols: [symbol], note, pays }] : []),
    ...(scatter ? [scatterCard(context, symbol, scatter)] : []),
  ];
}

function scatterCard(context: Context, symbol: string, rule: ScatterRule): Card {
  const { words, spin } = context;
  const pays = rows(context, scatterBands(spin, rule, rule.pays), rule.betUnits);
  const role = rule.picks && !rule.spins ? words.explain.scatter.bonusCard : words.scatterCard(!!rule.spins);
  const beside = hasSimpleScatter(context) ? undefined : words.scatterCard(false);
  return { id: `scatter:${symbol}`, symbols: [symbol], note: pays.length > 0 ? beside : role, pays };
}

function groupCards(context: Context): Card[] {
  const { words, spin } = context;
  return Object.entries(spin.groups ?? {})
    .filter(([name]) => hasPays(spin, name))
    .map(([name, { symbols, anywhere = false }]) => ({
      id: name,
      symbols,
      note: words.explain.groupCard(symbols.length > 1, anywhere),
      pays: ownPays(context, name),
    }));
}
