import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Market, Paytable, Rules } from "../../generated/player";
import { byCount, freeSpinAwards, ladder, payAt } from "../play/maths";
import type { SpinLoop } from "../play/spinloop";
import { useWords, type Words } from "../text";
import { type Theme, themeOf } from "../themes";
import { Dialog } from "./Dialog";
import { Picture } from "./Picture";

export function RulesSheet({ loop, close }: { loop: SpinLoop; close: () => void }) {
  // The game may have changed since the page was loaded.
  useEffect(() => void loop.reloadRules(), [loop]);
  const [rules, bet] = [loop.rules.value, loop.nextBet];
  const [words, { paytable, paylines }, theme] = [useWords(), rules, themeOf(rules.paytable)];
  const firstScreenOnly = !!paytable.cascade?.enabled && paytable.cascade.scatters !== "every";
  const limits = limitRules(words, rules.market);
  const has = (symbol: string) => paytable.symbols.includes(symbol);
  return (
    <Dialog name="rules" kind="sheet" title={words.rules} onClose={close}>
      <Section
        title={words.pays}
        says={[
          words.paysAt(words.money(bet)),
          !!paytable.ways && words.perWayRule,
          has("wild") && words.wildRule,
          has("scatter") && words.scatterRule(firstScreenOnly),
          byCount(paytable.scatterPays).length > 0 && words.scatterPayRule,
        ]}
      >
        <Pays {...{ paytable, theme, bet }} />
      </Section>
      {paytable.ways ? (
        <Section title={words.ways(paytable.ways)} says={[words.waysRule]}>
          <WaysExample {...{ paytable, theme }} />
        </Section>
      ) : (
        <Section title={words.lines(paylines.length)} says={[words.linesRule]}>
          <Lines {...{ paytable, paylines }} />
        </Section>
      )}
      {paytable.cascade?.enabled && <Section title={words.cascades} says={cascadeRules(words, paytable)} />}
      {paytable.feature?.freeSpin && (
        <Section title={words.freeSpins} says={freeSpinRules(words, paytable)}>
          <Run theme={theme} symbol="scatter" count={freeSpinAwards(paytable).at(-1)?.[0] ?? 1} />
        </Section>
      )}
      {paytable.jackpot && (
        <Section title={words.jackpot} says={jackpotRules(words, paytable.jackpot, rules)}>
          <Run theme={theme} {...paytable.jackpot.trigger} />
        </Section>
      )}
      <Section title={words.maxWin} says={[maxWinRule(words, paytable, bet)]} />
      <Section title={words.rtp} says={rtpRules(words, rules.rtp)} />
      {!!rules.rebateRate && (
        <Section title={words.rebate} says={[words.rebateRule(words.percent(rules.rebateRate))]} />
      )}
      {limits.some(Boolean) && <Section title={words.limits} says={limits} />}
      <Section title={words.unfinished} says={[words.unfinishedRule(words.duration(rules.roundTimeoutSeconds))]} />
      <Section title={words.keys} says={[words.keysRule(!rules.market.noAutoplay, !rules.market.noTurbo)]} />
    </Dialog>
  );
}

type Sentences = (string | false)[];

const Section = ({ title, says, children }: { title: string; says: Sentences; children?: ComponentChildren }) => (
  <section class="rule">
    <h3>{title}</h3>
    <p>{says.filter(Boolean).join(useWords().sentenceGap)}</p>
    {children}
  </section>
);

function Pays({ paytable, theme, bet }: { paytable: Paytable; theme: Theme; bet: number }) {
  const words = useWords();
  const paysOf = (symbol: string) => byCount(symbol === "scatter" ? paytable.scatterPays : paytable.pays[symbol]);
  return (
    <ul class="pays">
      {paytable.symbols
        .filter((symbol) => symbol === "wild" || symbol === "scatter" || paysOf(symbol).length > 0)
        .map((symbol) => (
          <li key={symbol}>
            <Picture {...{ theme, symbol }} />
            {paysOf(symbol).length === 0 ? (
              <p>{symbol === "wild" ? words.wildCard : words.scatterCard(!!paytable.feature?.freeSpin)}</p>
            ) : (
              <dl>
                {paysOf(symbol).map(([count, pay]) => (
                  <div key={count}>
                    <dt>{count}×</dt>
                    <dd>{words.money(payAt(paytable, symbol, pay, bet))}</dd>
                  </div>
                ))}
              </dl>
            )}
          </li>
        ))}
    </ul>
  );
}

const Run = ({ theme, symbol, count }: { theme: Theme; symbol: string; count: number }) => (
  <div class="run">
    {[...Array(count).keys()].map((i) => (
      <Picture key={i} {...{ theme, symbol }} />
    ))}
  </div>
);

/** The shortest paying run of the first symbol that pays, with two cells on its second and third reels. */
function WaysExample({ paytable: { grid, symbols, pays }, theme }: { paytable: Paytable; theme: Theme }) {
  const words = useWords();
  const symbol = symbols.find((symbol) => symbol !== "wild" && byCount(pays[symbol]).length > 0);
  if (!symbol || grid.rows < 2) {
    return null;
  }
  const length = Math.max(byCount(pays[symbol]).at(-1)?.[0] ?? 0, 3);
  const onReel = Array.from({ length }, (_, col) => (col === 1 || col === 2 ? 2 : 1));
  const shows = (row: number, col: number) => (row + col) % grid.rows < (onReel[col] ?? 0);
  return (
    <figure class="ways-example" style={{ "--cols": grid.cols }}>
      <div class="ways-grid" aria-hidden="true">
        {cellsOf(grid).map(([row, col]) => (
          <span key={`${row},${col}`}>{shows(row, col) && <Picture {...{ theme, symbol }} />}</span>
        ))}
      </div>
      <figcaption>{words.waysExample(onReel.join(" × "), 2 * 2)}</figcaption>
    </figure>
  );
}

const cellsOf = ({ rows, cols }: Paytable["grid"]) =>
  [...Array(rows * cols).keys()].map((i) => [Math.floor(i / cols), i % cols] as const);

function Lines({ paytable: { grid }, paylines }: { paytable: Paytable; paylines: number[][] }) {
  const cells = cellsOf(grid);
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
  const awards = freeSpinAwards(paytable).toReversed();
  return [
    ...awards.map(([scatters, spins], i) =>
      words.awardRule(scatters, awards[i + 1]?.[0] !== scatters + 1, Math.min(spins, maxSpins)),
    ),
    multiplier > 1 && words.freeMultiplierRule(multiplier),
    words.retriggerRule(retrigger, maxSpins),
  ];
}

function jackpotRules(words: Words, rule: NonNullable<Paytable["jackpot"]>, rules: Rules): Sentences {
  return [
    words.jackpotRule(rule.trigger.count, !rules.paytable.ways),
    words.contributionRule(words.percent(rule.contribution), words.money(rules.jackpotSeed)),
    !!rules.fullBet && words.fullBetRule(words.money(rules.fullBet)),
  ];
}

function maxWinRule(words: Words, { maxWinX }: Paytable, bet: number) {
  return maxWinX
    ? words.maxWinRule((maxWinX / 100).toLocaleString(words.locale), words.money(Math.round((maxWinX / 100) * bet)))
    : words.noMaxWinRule;
}

function limitRules(words: Words, market: Market): Sentences {
  return [
    market.maxBet > 0 && words.maxBetRule(words.money(market.maxBet)),
    market.minSpinMs > 0 && words.minSpinRule(words.duration(market.minSpinMs / 1000)),
    market.noAutoplay && words.noAutoplayRule,
    market.noTurbo && words.noTurboRule,
    market.dailyLossLimit > 0 && words.dailyLossRule(words.money(market.dailyLossLimit)),
    market.realityCheckMinutes > 0 && words.realityCheckRule(words.duration(market.realityCheckMinutes * 60)),
    (market.netPosition || market.realityCheckMinutes > 0) && words.netRule,
    (market.sessionClock || market.netPosition || market.realityCheckMinutes > 0) &&
      words.breakRule(words.duration((market.breakMinutes || 30) * 60)),
  ];
}

function rtpRules(words: Words, { mode, target = 0, lowest, highest }: Rules["rtp"]): Sentences {
  return [
    mode === "fixed" ? words.rtpFixed : words.rtpWater(words.percent(target)),
    lowest && highest ? words.rtpRange(words.percent(lowest), words.percent(highest)) : words.rtpUnstated,
  ];
}
