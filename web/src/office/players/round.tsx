import { endedByCap, isCascade, isFree } from "../../game/net/protocol";
import type { Round, Step } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { count, rate } from "../format";
import { money, signedMoney } from "../money";
import { CallsCard } from "../transfers/round";
import { GameLink, MerchantLink, PlayerLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Badge, Card, ExternalLink, Facts, Figures, Notice, Page, Time } from "../ui/parts";
import { RoundBadge } from "./history";

export function RoundPage({ id }: { id: string }) {
  return (
    <Loaded load={useLoad<Round>(url`/rounds/${id}`, onDemand)}>
      {(round) => (
        <Page
          title={`Round ${round.roundId}`}
          up={["The player's rounds", url`#/players/${round.uid}/rounds`]}
          about={
            <>
              <RoundBadge status={round.status} /> <PlayerLink uid={round.uid} /> ·{" "}
              <MerchantLink id={round.merchantId} /> · <GameLink id={round.gameId} merchant={round.merchantId} />
            </>
          }
          actions={
            <ExternalLink button href={round.replayUrl}>
              Watch the replay
            </ExternalLink>
          }
        >
          {round.difference ? (
            <Notice tone="bad">Drawn again from its seed, this round comes out differently: {round.difference}</Notice>
          ) : (
            <Notice tone="good">Drawn again from its seed just now, this round comes out the same.</Notice>
          )}
          {round.status === "open" && (
            <Notice tone="wait">The player has not seen how this round ends. Do not tell them, or the merchant.</Notice>
          )}
          <Card>
            <Figures
              of={{
                Bet: money(round.bet, round.currency) + (round.grantId ? `, free from grant ${round.grantId}` : ""),
                "Total win": money(round.totalWin, round.currency),
                "Paid so far": money(round.paidWin, round.currency),
                Steps: count(round.steps.length),
              }}
            />
            <Facts
              of={{
                Started: <Time at={round.startedAt} />,
                Settled: round.settledAt && <Time at={round.settledAt} />,
                Table: `${round.table}, strips ${round.stripsVersion}`,
                Target:
                  round.waterLevel === null
                    ? "None: fixed mode"
                    : `${rate(round.target)}, at a water level of ${signedMoney(round.waterLevel, round.currency)}`,
                Rebate: rate(round.rebateRate),
                Seed: <code>{round.seed}</code>,
                "Client's request": (
                  <>
                    <code>{round.reqId}</code> in session {round.sessionId}
                  </>
                ),
              }}
            />
          </Card>
          {round.calls && round.status === "open" && (
            <Notice tone="plain">
              A seamless wallet paid for this round, so the merchant gets all of its win when it ends.
            </Notice>
          )}
          <CallsCard calls={round.calls} />
          <ol class="steps">
            {round.steps.map((step) => (
              <StepCard
                key={step.step}
                step={step}
                currency={round.currency}
                unseen={round.status === "open" && step.step > round.revealedStep}
              />
            ))}
          </ol>
        </Page>
      )}
    </Loaded>
  );
}

function StepCard({ step, currency, unseen }: { step: Step; currency: string; unseen: boolean }) {
  const winning = new Set(step.wins.flatMap((win) => win.cells.map(String)));
  const multiplier = step.multiplier / 100;
  const spin = isFree(step) ? `Free spin ${step.freeNo} of ${step.freeTotal}` : "Spin";
  return (
    <li class="card">
      <header>
        <h2>
          {step.step + 1}. {spin}
          {isCascade(step) && ", cascade"}
        </h2>
        {unseen && <Badge tone="wait">Not yet shown</Badge>}
      </header>
      <table class="grid" aria-label="Symbols">
        <tbody>
          {step.grid.map((symbols, row) => (
            <tr key={row}>
              {symbols.map((symbol, col) => (
                <td key={col} title={symbol}>
                  {winning.has(`${row},${col}`) ? <mark>{symbol}</mark> : symbol}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ul class="wins">
        {step.wins.map((win, index) => (
          <li key={index}>
            <span>
              {win.count} × {win.symbol}
            </span>{" "}
            {money(win.win, currency)}
          </li>
        ))}
        {step.jackpotWin > 0 && (
          <li>
            <span>Jackpot</span> {money(step.jackpotWin, currency)}
          </li>
        )}
        <li class="strong">
          <span>Win{multiplier !== 1 && `, at ×${multiplier}`}</span> {money(step.stepWin, currency)}
        </li>
      </ul>
      {endedByCap(step) && (
        <Notice tone="wait">
          The round reached its win cap here, and ended.{" "}
          {step.capped
            ? "This step pays only what was left under the cap, which is less than its wins add up to."
            : "The free spins that were left are not played."}
        </Notice>
      )}
    </li>
  );
}
