import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Api, Paytable, Rules } from "../net/api";
import { byCount, freeSpinAwards, ladder, payAt } from "../play/maths";
import { useWords, type Words } from "../text";
import { type Theme, themeOf } from "../themes";
import { Dialog } from "./Dialog";

interface Props {
  known: Rules;
  api: Api;
  bet: number;
  close: () => void;
}

export function RulesSheet({ known, api, bet, close }: Props) {
  // The game may have changed since the page was loaded.
  const [rules, setRules] = useState(known);
  useEffect(() => void api.rules().then(setRules, () => {}), [api]);
  const [words, { paytable, paylines }, theme] = [useWords(), rules, themeOf(rules.paytable)];
  const firstScreenOnly = !!paytable.cascade?.enabled && paytable.cascade.scatters !== "every";
  const has = (symbol: string) => paytable.symbols.includes(symbol);
  return (
    <Dialog name="rules" kind="sheet" title={words.rules} onClose={close}>
      <Section
        title={words.pays}
        says={[
          words.paysAt(words.money(bet)),
          has("wild") && words.wildRule,
          has("scatter") && words.scatterRule(firstScreenOnly),
        ]}
      >
        <Pays {...{ paytable, theme, bet }} />
      </Section>
      {paytable.ways ? (
        <Section title={words.ways(paytable.ways)} says={[words.waysRule]} />
      ) : (
        <Section title={words.lines(paylines.length)} says={[words.linesRule]}>
          <Lines {...{ paytable, paylines }} />
        </Section>
      )}
      {paytable.cascade?.enabled && <Section title={words.cascades} says={cascadeRules(words, paytable)} />}
      {paytable.feature?.freeSpin && <Section title={words.freeSpins} says={freeSpinRules(words, paytable)} />}
      {paytable.jackpot && (
        <Section title={words.jackpot} says={jackpotRules(words, paytable.jackpot, rules)}>
          <Picture theme={theme} symbol={paytable.jackpot.trigger.symbol} />
        </Section>
      )}
      <Section title={words.maxWin} says={[maxWinRule(words, paytable, bet)]} />
      <Section title={words.rtp} says={rtpRules(words, rules.rtp)} />
      <Section title={words.unfinished} says={[words.unfinishedRule(words.duration(rules.roundTimeoutSeconds))]} />
      <Section title={words.keys} says={[words.keysRule]} />
    </Dialog>
  );
}

type Sentences = (string | false)[];

const Section = ({ title, says, children }: { title: string; says: Sentences; children?: ComponentChildren }) => (
  <section class="rule">
    <h3>{title}</h3>
    <p>{says.filter(Boolean).join(" ")}</p>
    {children}
  </section>
);

function Picture({ theme, symbol }: { theme: Theme; symbol: string }) {
  const { url, label } = theme.art(symbol);
  return (
    <span class="picture">
      <img src={url} alt={symbol} />
      {label && <span class="cell-label">{label}</span>}
    </span>
  );
}

function Pays({ paytable, theme, bet }: { paytable: Paytable; theme: Theme; bet: number }) {
  const words = useWords();
  const paysOf = (symbol: string) => byCount(symbol === "scatter" ? paytable.scatterPays : paytable.pays[symbol]);
  return (
    <ul class="pays">
      {paytable.symbols
        .filter((symbol) => paysOf(symbol).length > 0)
        .map((symbol) => (
          <li key={symbol}>
            <Picture {...{ theme, symbol }} />
            <dl>
              {paysOf(symbol).map(([count, pay]) => (
                <div key={count}>
                  <dt>{count}×</dt>
                  <dd>{words.money(payAt(paytable, symbol, pay, bet))}</dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
    </ul>
  );
}

function Lines({ paytable: { grid }, paylines }: { paytable: Paytable; paylines: number[][] }) {
  const cells = [...Array(grid.rows * grid.cols).keys()].map(
    (i) => [Math.floor(i / grid.cols), i % grid.cols] as const,
  );
  return (
    <ol class="paylines">
      {[...paylines.entries()].map(([n, line]) => (
        <li key={n}>
          <svg viewBox={`0 0 ${grid.cols} ${grid.rows}`} role="img" aria-label={line.map((row) => row + 1).join("-")}>
            {cells.map(([row, col]) => (
              <rect
                key={`${row},${col}`}
                x={col + 0.08}
                y={row + 0.08}
                width={0.84}
                height={0.84}
                rx={0.15}
                data-on={line[col] === row}
              />
            ))}
          </svg>
        </li>
      ))}
    </ol>
  );
}

function cascadeRules(words: Words, paytable: Paytable): Sentences {
  const rungs = ladder(paytable, false);
  return [words.cascadeRule, rungs.length > 0 && words.ladderRule(rungs.map((rung) => `×${rung}`).join(", "))];
}

function freeSpinRules(words: Words, paytable: Paytable): Sentences {
  const { multiplier = 1, retrigger = true, maxSpins = 100 } = paytable.feature?.freeSpin ?? {};
  return [
    ...freeSpinAwards(paytable)
      .toReversed()
      .map(([scatters, spins]) => words.awardRule(scatters, Math.min(spins, maxSpins))),
    multiplier > 1 && words.freeMultiplierRule(multiplier),
    words.retriggerRule(retrigger, maxSpins),
  ];
}

function jackpotRules(words: Words, rule: NonNullable<Paytable["jackpot"]>, rules: Rules): Sentences {
  return [
    words.jackpotRule(rule.trigger.count, !rules.paytable.ways),
    words.contributionRule(words.percent(rule.contribution), words.money(rules.jackpotSeed)),
    !!rule.fullBet && words.fullBetRule(words.money(rule.fullBet)),
  ];
}

function maxWinRule(words: Words, { maxWinX }: Paytable, bet: number) {
  return maxWinX
    ? words.maxWinRule((maxWinX / 100).toLocaleString(words.locale), words.money(Math.round((maxWinX / 100) * bet)))
    : words.noMaxWinRule;
}

function rtpRules(words: Words, { mode, target = 0, lowest, highest }: Rules["rtp"]): Sentences {
  return [
    mode === "fixed" ? words.rtpFixed : words.rtpWater(words.percent(target)),
    lowest && highest ? words.rtpRange(words.percent(lowest), words.percent(highest)) : words.rtpUnstated,
  ];
}
