// How the rules page explains each mechanic. A symbol arrives as a mark that the page draws as its picture.

const list = (type: Intl.ListFormatType) => (items: string[]) => new Intl.ListFormat("en-GB", { type }).format(items);
const [and, or] = [list("conjunction"), list("disjunction")];
const counted = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const explainEn = {
  and,
  or,
  between: (least: string, most: string) => `${least} to ${most}`,
  count: ({ from, to }: { from: number; to?: number }) =>
    !to ? `${from} or more` : to === from ? `${from}` : `${from}-${to}`,

  anywhere: {
    title: "Pays anywhere",
    rule: "A symbol pays by how many of it are on the screen, wherever they are. Different symbols' wins add up.",
    example: (n: number) => `${n} in any places make a win`,
  },
  clusters: {
    title: "Clusters",
    rule: "Matching symbols that touch side by side, or one above the other, are a cluster. Each cluster pays by its size, and clusters add up.",
    example: (n: number) => `A cluster of ${n}`,
  },
  upToWays: (n: number) => `Up to ${n.toLocaleString("en")} ways`,
  groupCard: (mixed: boolean, anywhere: boolean): string | undefined =>
    anywhere ? "Anywhere on a line" : mixed ? "Any mix" : undefined,
  groupRule: "Symbols that are shown with one set of pays match each other for those pays, in any mix.",
  looseGroupRule: (symbols: string) => `For its pay marked “Anywhere on a line”, ${symbols} need not be in a run.`,
  looseWildRule: (multiply: boolean) =>
    `Wilds add nothing to that count${multiply ? ", but one on the line that multiplies still does so" : ""}.`,
  reels: {
    title: "Reels",
    numbered: (reels: number[]) => `${reels.length === 1 ? "reel" : "reels"} ${and(reels.map(String))}`,
    heights: (heights: string[]) =>
      heights.length === 1
        ? `Each reel is ${heights[0]} symbols high.`
        : `From the left, the reels are ${heights.join(", then ")} symbols high.`,
    drawn: "Heights are drawn anew for each spin.",
    wild: (reels: string, wild: string) => `Only ${wild} lands on ${reels}.`,
    twins: (reels: string) => `The same symbols always land on ${reels}.`,
    large: (reels: string, wide: number, tall: number) =>
      `On ${reels}, which turn as one, symbols are ${wide} cells wide and ${tall} high. Each counts once for every cell of the screen that it fills.`,
  },

  wild: {
    title: (symbol: string) => `Wild ${symbol}`,
    standsIn: (except: string) => `It stands in for every other symbol${except && ` but ${except}`}.`,
    notInGroup: (symbols: string) => `It takes no part in the pay that is listed for ${symbols} as a group.`,
    alone: "It can win for a symbol even if the win has none of that symbol.",
    notAlone: "A win still needs at least one of the symbol itself.",
    servesAll: (pays: boolean) =>
      `It counts for several symbols at once${pays ? ", and its own pay comes on top" : ""}.`,
    onReels: (factor: string, reels: string) => `${factor} on ${reels}`,
    multiplies: (factors: string[]) => `It multiplies a win in which it stands in: ${factors.join("; ")}.`,
    drawn: "Its multiplier is drawn as it lands.",
    eachWay: "Each way is multiplied by every wild in that way.",
    together: {
      product: "Several wilds' multipliers in one win multiply each other.",
      sum: "Several wilds' multipliers above ×1 in one win are added together.",
      highest: "Of several wilds' multipliers in one win, only the highest counts.",
    },
    expands: {
      reel: "It expands to cover its whole reel.",
      row: "It expands to cover its whole row.",
      around: "It expands to cover the cells around it, corners included.",
    },
    coversNoWild: "It does not cover another wild.",
    coverMultiplies: (drawn: boolean): string =>
      drawn
        ? "Each covered cell has the multiplier of the top such wild on its reel."
        : "Each covered cell multiplies as if this wild had landed there.",
    stillCounts: (symbols: string) => `Any ${symbols} that it covers still has its special effect.`,
    coverIsNoScatter: "Its expansion adds nothing to a count of scatters.",
    coversAgain: "In a cascade, the symbols that landed are what falls, and it expands again if it is still there.",
  },

  scatter: {
    title: (symbol: string) => `Scatter ${symbol}`,
    bonusCard: "Scatter: starts a bonus",
    counts: {
      cells: "It counts anywhere on the reels.",
      reels: "It counts once for each reel that shows it.",
      run: "It counts once for each neighbouring reel that shows it, from the first reel on.",
      line: "It counts in a run along a line, from the first reel on.",
    },
    eachLine: "Each line wins for its own run.",
    longestLine: "Only the longest run awards free spins.",
    with: (symbols: string) => `Any ${symbols} counts as one too.`,
    noStandIn: "Otherwise no wild adds to this count.",
    firstScreenOnly: "It counts as the reels stop, but not when it falls in afterwards.",
    unless: (count: number, symbol: string) => `It brings nothing on a screen where ${symbol} counts ${count} or more.`,
    pays: "Its scatter pay is added to any other win.",
    picks: (count: string, symbol: string, picks: number) =>
      `A bonus of ${counted(picks, "pick")} starts with ${count} ${symbol}.`,
    boxes: (boxes: number, worth: string) =>
      `Each pick opens another box. ${boxes === 1 ? "One box holds" : `${boxes} boxes hold`} a prize: ${worth}.`,
    wheel: (worth: string) => `Each pick draws a prize: ${worth}.`,
    stops: (stops: number) =>
      `${stops === 1 ? "One more box ends" : `Another ${stops} boxes end`} the bonus early, but never on the first pick.`,
    prizes: "Picks are made for you at random. Their prizes add up, and are never multiplied.",
  },

  scattersBurst: "Scatters that pay or award anything burst too.",
  multipliersMeet: "Where multipliers of different kinds apply to a win, they multiply each other.",
  multiplierSymbol: {
    title: (symbol: string) => `Multiplier ${symbol}`,
    card: "Multiplies wins",
    shows: (values: string) => `Each one shows a multiplier: ${values}.`,
    byReel: (cascades: boolean) =>
      `Those on one reel show the same${cascades ? ", drawn anew after each cascade" : ""}.`,
    stays: "It never bursts.",
    screen: "Those on the screen are added together, and their sum multiplies that screen's wins.",
    wholeSpin: (cascades: boolean): string =>
      cascades
        ? "When the cascades end, those on the screen are added together, and their sum multiplies all the wins of that spin's screens."
        : "Those on the screen are added together, and their sum multiplies that screen's wins.",
  },
  multiplierCells: {
    title: "Multiplier cells",
    rule: (rungs: string) =>
      `A win marks its cells. With each win of a cell, its mark becomes the next of ${rungs}. The last one stays. A later win is multiplied by the sum of its cells' marks above ×1.`,
    cleared: (kept: boolean): string =>
      kept
        ? "Marks are cleared after a paid spin, but last from the first free spin to the last."
        : "Marks are cleared after each spin.",
    noScatters: "Scatter pays make no marks, and use none.",
  },
  fullReels: {
    title: "Full reels",
    rule: (symbols: string) => `A reel is full when all of it shows the same symbol: ${symbols}.`,
    with: (symbols: string) => `Any ${symbols} counts as that symbol.`,
    afterWilds: "Wilds expand first.",
    band: (count: string, factor: number) => `×${factor} for ${count} ${count === "1" ? "reel" : "reels"}`,
    multiplies: (bands: string[]) => `The symbol with the most full reels multiplies the screen's wins: ${and(bands)}.`,
    noScatters: "This does not multiply scatter pays.",
  },
  spinMultiplier: {
    title: "Spin multiplier",
    rule: (values: string, drawn: boolean) =>
      `Each spin ${drawn ? "draws" : "has"} a multiplier for the wins of its screens: ${values}.`,
  },

  free: {
    title: (title: string) => `${title} in free spins`,
    instead: "This replaces the section above.",
    only: "This holds only in free spins.",
    gone: "This does not apply in free spins.",
    addUp: (most: number) => `Different scatters' awards add up, to ${most} spins at most.`,
    drawnMultiplier: (values: string) => `As they start, one multiplier is drawn for their wins: ${values}.`,
    otherAwards: (most: number) => `During free spins, these awards hold instead, up to ${most} spins in a round:`,
    keepsLadder: "The cascade multiplier does not start again with each free spin, but carries on.",
    keepsTotal: (symbol: string) =>
      `When a free spin wins and ends with ${symbol} on the screen, their sum is added to a total, and the whole total multiplies that spin instead. The total lasts to the last free spin, but a spin that ends without one is not multiplied by it.`,
    stickyBefore: (symbols: string) => `Any ${symbols} that lands in the spin that wins them stays for all of them.`,
    stickyDuring: (symbols: string) => `Any ${symbols} that lands in a free spin stays for all the rest.`,
    stickyCovers: "So do the cells that it covers.",
    stickyInCascades:
      "One that falls in during a cascade does not stay. One that stays can burst, and is back in its place for the next spin.",
    stickyIsNoScatter: "One that has stayed does not count as a scatter.",
  },
  chosen: {
    title: "Expanding symbol",
    drawn: (symbols: string, several: boolean) =>
      several
        ? `As the free spins start, one symbol is drawn to expand: ${symbols}.`
        : `In free spins, ${symbols} expands.`,
    expands: (lines: number) =>
      `After each free spin, the reels that show it are counted, neighbours or not. If it has a pay for that many, it fills those reels and wins that pay ${lines === 1 ? "once" : `${lines} times, once for each line`}.`,
    noLineWins: "A line that shows it on the first reel has no ordinary win for it from there.",
    notMultiplied: (symbol: string) => `${symbol} does not multiply this win.`,
  },
  hold: {
    title: "Hold and win",
    card: "Cash: starts respins",
    shows: (cash: string, worth: string) => `Each ${cash} shows an amount: ${worth}.`,
    starts: (count: string, cash: string, cascades: boolean, freeSpins: boolean) =>
      `Respins start when the screen shows ${count} ${cash}${cascades ? " after any cascades" : ""}${freeSpins ? ", in a free spin too" : ""}. Without respins, the amounts pay nothing.`,
    respins: (respins: number, chance: string) =>
      `These symbols then stay, the other cells are emptied, and you have ${counted(respins, "respin")}. In a respin, each empty cell has a chance of ${chance} to land another, which stays too and sets the respins back to ${respins}.`,
    pays: "When no respin is left, or the screen is full, you win all the amounts.",
    fullScreen: (cells: number, prize: string) => `Filling all ${cells} cells wins ${prize} on top.`,
    notMultiplied: "No multiplier applies to these amounts.",
  },

  jackpotAsLanded: "It goes by the symbols that landed, before any wild expands.",
  mode: {
    title: { freeSpin: "Buy free spins", holdAndWin: "Buy hold and win", ante: "Ante bet" },
    costs: (times: string, price: string) => `A round costs ${times} times your bet, which is ${price} at yours.`,
    upTo: (bet: string) => `It is offered only at bets up to ${bet}.`,
    brings: {
      freeSpin: "Its first spin always wins the free spins.",
      holdAndWin: "Its first spin always starts the respins.",
      ante: "It has odds of its own, and promises no win.",
    },
    byBet: (capped: boolean) => `Pays${capped ? " and the largest win" : ""} go by your bet, not by the price.`,
    byPrice: (jackpot: boolean) => `For limits${jackpot ? " and the jackpot" : ""}, the whole price counts as the bet.`,
    ownTables: "That is for ordinary rounds. A round at another price has its own return, as stated above.",
    noBuying: "Features cannot be bought.",
    noAnte: "There is no ante bet.",
  },
};
