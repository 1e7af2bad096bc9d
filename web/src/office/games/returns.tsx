import type { GameBetMode, Settings } from "../../generated/admin";
import { multiple, rate } from "../format";
import { money } from "../money";
import { Card, Notice } from "../ui/parts";
import { Table } from "../ui/table";

const whole = 10_000;

export function LossWarning({ settings: { returns, betModes = [] } }: { settings: Settings }) {
  const losing = returns.filter(({ total }) => total >= whole).map(({ vipLevel }) => vipLevel);
  const losingModes = betModes.filter(
    ({ game = 0, betLevels }) => betLevels.length > 0 && returns.some(({ rebate }) => game + rebate >= whole),
  );
  if (losing.length > 0) {
    return (
      <Notice tone="bad">
        At VIP level {losing.join(", ")} players get back 100% or more, so the house earns nothing on their bets, or
        loses.
      </Notice>
    );
  }
  return losingModes.length > 0 ? (
    <Notice tone="bad">
      With the rebate, some players get back 100% or more in the bet mode{" "}
      {losingModes.map(({ name }) => name).join(", ")}, so the house earns nothing on those bets, or loses.
    </Notice>
  ) : null;
}

export function Returns({ settings: { returns, rebate }, ofDefaults }: { settings: Settings; ofDefaults: boolean }) {
  return (
    <Card title="What players get back" actions={<small>Rebate is capped at {rate(rebate.cap)}</small>}>
      <Table
        rows={returns}
        columns={[
          ["VIP level", (r) => `${r.vipLevel} and up`],
          ["Game", (r) => (r.game ? rate(r.game) : "Not stated"), "number"],
          ["+ Rebate", (r) => rate(r.rebate), "number"],
          [
            "= Total",
            (r) =>
              r.game ? <strong class={r.total >= whole ? "loss" : undefined}>{rate(r.total)}</strong> : "Not known",
            "number",
          ],
        ]}
      />
      {ofDefaults && <small>A merchant's own rebate levels come on top. Choose a merchant to see them.</small>}
    </Card>
  );
}

const bought = { freeSpin: "Buys free spins", holdAndWin: "Buys hold and win" };

export function BetModes({ settings: { betModes, market, currency } }: { settings: Settings }) {
  function prices({ buys, cost, betLevels }: GameBetMode) {
    if (buys ? market.noFeatureBuy : market.noAnte) {
      return "Off in this market";
    }
    return betLevels.map((bet) => money((bet * cost) / 100, currency)).join(", ") || "All above the largest bet";
  }
  return betModes ? (
    <Card title="Bet modes">
      <Table
        rows={betModes}
        columns={[
          [
            "Mode",
            (m) => (
              <>
                <strong>{m.name}</strong>
                <small>
                  {m.buys ? bought[m.buys] : "Ante"}, at {multiple(m.cost)} the bet
                </small>
              </>
            ),
          ],
          ["Prices", prices],
          ["Game RTP", (m) => (m.game ? rate(m.game) : "Not stated"), "number"],
        ]}
      />
      <small>A mode's RTP is a share of its price, and the same rebate comes on top.</small>
    </Card>
  ) : null;
}
