import { Dialog } from "../../game/ui/Dialog";
import type { SportsRules } from "../../generated/player";
import { useSportsWords } from "../text";

const defaultBreakMinutes = 30;

export function RulesSheet({ rules, close }: { rules: SportsRules; close(): void }) {
  const words = useSportsWords();
  const [text, { market, liveDelaySeconds }, { money, duration }] = [words.sports.rules, rules, words];
  const followsSpells = market.sessionClock || market.netPosition || market.realityCheckMinutes > 0;
  const sections: [string, ...(string | false)[]][] = [
    [text.returns, text.returnRule, text.accumulatorRule(rules.maxLegs)],
    [
      text.placing,
      text.oddsRule,
      liveDelaySeconds > 0 && words.sports.liveDelay(duration(liveDelaySeconds)),
      text.pendingRule,
    ],
    [text.voids, text.voidRule, text.deadHeatRule],
    [text.corrections, text.correctionRule, text.debtRule + words.sentenceGap + words.debt[rules.debtPolicy]],
    [
      words.limits,
      text.maxStakeRule(money(rules.maxStake)),
      text.maxReturnRule(money(rules.maxReturn)),
      market.dailyLossLimit > 0 && words.dailyLossRule(money(market.dailyLossLimit)),
      market.realityCheckMinutes > 0 && words.realityCheckRule(duration(market.realityCheckMinutes * 60)),
      market.netPosition && words.netRule,
      followsSpells && words.breakRule(duration((market.breakMinutes || defaultBreakMinutes) * 60)),
    ],
  ];
  return (
    <Dialog name="rules" kind="sheet" title={words.rules} onClose={close}>
      {sections.map(([title, ...paragraphs]) => (
        <section key={title} class="rule">
          <h3>{title}</h3>
          {paragraphs.map((paragraph) => paragraph && <p key={paragraph}>{paragraph}</p>)}
        </section>
      ))}
    </Dialog>
  );
}
