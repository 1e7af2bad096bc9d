// The terms of play, which go by the merchant as well as by the game.

import type { BetMode, Rules } from "../../../generated/player";
import { amount, type Context, type Section, type Sentences } from "./section";
import { hasLines } from "./spin";

export function termSections(context: Context, rules: Rules): Section[] {
  const { words } = context;
  const { market, rebateRate, paytable } = rules;
  const { jackpot } = paytable;
  return [
    ...(rules.betModes ?? []).map((mode) => modeSection(context, rules, mode)),
    {
      id: "jackpot",
      title: words.jackpot,
      says: jackpotRules(context, rules),
      figure: jackpot && { kind: "run", ...jackpot.trigger },
    },
    { id: "maxWin", title: words.maxWin, says: maxWinRules(context, rules) },
    { id: "rtp", title: words.rtp, says: rtpRules(context, rules) },
    { id: "fair", title: words.fair.title, says: [market.provablyFair && words.fair.rule] },
    { id: "rebate", title: words.rebate, says: [!!rebateRate && words.rebateRule(words.percent(rebateRate))] },
    { id: "limits", title: words.limits, says: limitRules(context, rules) },
    {
      id: "unfinished",
      title: words.unfinished,
      says: [words.unfinishedRule(words.duration(rules.roundTimeoutSeconds))],
    },
    { id: "keys", title: words.keys, says: [words.keysRule(!market.noAutoplay, !market.noTurbo)] },
  ];
}

function modeSection(context: Context, { paytable }: Rules, mode: BetMode): Section {
  const { words, bet } = context;
  const [text, kind] = [words.explain.mode, mode.buys ?? ("ante" as const)];
  const highest = Math.max(...mode.betLevels);
  return {
    id: `mode:${mode.name}`,
    title: text.title[kind],
    says: [
      text.costs((mode.cost / 100).toLocaleString(words.locale), amount(context, mode.cost)),
      bet > highest && text.upTo(words.money(highest)),
      text.brings[kind],
      text.byBet(!!paytable.maxWinX),
      text.byPrice(!!paytable.jackpot),
      rangeRule(context, mode),
    ],
  };
}

function jackpotRules({ words, main, free }: Context, { jackpotSeed, fullBet }: Rules): Sentences {
  const rule = main.jackpot;
  if (!rule) {
    return [];
  }
  return [
    words.jackpotRule(rule.trigger.count, hasLines(main)),
    [...main.wilds.values(), ...free.wilds.values()].some((wild) => wild.expands) && words.explain.jackpotAsLanded,
    words.contributionRule(words.percent(rule.contribution), words.money(jackpotSeed)),
    !!fullBet && words.fullBetRule(words.money(fullBet)),
  ];
}

function maxWinRules(context: Context, { paytable: { maxWinX, jackpot } }: Rules): Sentences {
  const { words } = context;
  return maxWinX
    ? [
        words.maxWinRule((maxWinX / 100).toLocaleString(words.locale), amount(context, maxWinX)),
        jackpot && words.jackpotOnTop,
      ]
    : [words.noMaxWinRule];
}

function limitRules({ words }: Context, { market, paytable }: Rules): Sentences {
  const modes = Object.values(paytable.betModes ?? {});
  return [
    market.maxBet > 0 && words.maxBetRule(words.money(market.maxBet)),
    market.minSpinMs > 0 && words.minSpinRule(words.duration(market.minSpinMs / 1000)),
    market.noAutoplay && words.noAutoplayRule,
    market.noTurbo && words.noTurboRule,
    market.noFeatureBuy && modes.some((mode) => mode.buys) && words.explain.mode.noBuying,
    market.noAnte && modes.some((mode) => !mode.buys) && words.explain.mode.noAnte,
    market.dailyLossLimit > 0 && words.dailyLossRule(words.money(market.dailyLossLimit)),
    market.realityCheckMinutes > 0 && words.realityCheckRule(words.duration(market.realityCheckMinutes * 60)),
    (market.netPosition || market.realityCheckMinutes > 0) && words.netRule,
    (market.sessionClock || market.netPosition || market.realityCheckMinutes > 0) &&
      words.breakRule(words.duration((market.breakMinutes || 30) * 60)),
  ];
}

function rtpRules(context: Context, { rtp, betModes }: Rules): Sentences {
  const { words } = context;
  return [
    rtp.mode === "fixed" ? words.rtpFixed : words.rtpWater(words.percent(rtp.target ?? 0)),
    rangeRule(context, rtp),
    !!betModes?.length && words.explain.mode.ownTables,
  ];
}

function rangeRule({ words }: Context, { lowest, highest }: Pick<BetMode, "lowest" | "highest">) {
  return lowest && highest ? words.rtpRange(words.percent(lowest), words.percent(highest)) : words.rtpUnstated;
}
