import type { Round } from "../../generated/admin";
import { url } from "../api/client";
import { onDemand, useLoad } from "../api/load";
import { count, rate } from "../format";
import { money, signedMoney } from "../money";
import { CallsCard } from "../transfers/round";
import { GameLink, MerchantLink, PlayerLink } from "../ui/links";
import { Loaded } from "../ui/loaded";
import { Card, ExternalLink, Facts, Figures, Notice, Page, Time } from "../ui/parts";
import { RoundBadge } from "./history";
import { StepCard } from "./step";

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
                ...(round.baseBet && {
                  "Bet mode": `${round.mode}, at a base bet of ${money(round.baseBet, round.currency)}`,
                }),
                Started: <Time at={round.startedAt} />,
                Settled: round.settledAt && <Time at={round.settledAt} />,
                Table: `${round.table}, strips ${round.stripsVersion}`,
                Target:
                  round.waterLevel === null
                    ? "None: fixed mode"
                    : `${rate(round.target)}, at a water level of ${signedMoney(round.waterLevel, round.currency)}`,
                Rebate: rate(round.rebateRate),
                Seed: <code>{round.seed}</code>,
                ...(round.steps[0]?.counter && {
                  "Provably fair": `Round ${count(round.steps[0].counter)} of its server seed`,
                }),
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
