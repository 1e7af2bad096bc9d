import type { Settings } from "../../generated/admin";
import { rate } from "../format";
import { Card, Notice } from "../ui/parts";
import { Table } from "../ui/table";

const whole = 10_000;

export function LossWarning({ settings: { returns } }: { settings: Settings }) {
  const losing = returns.filter(({ total }) => total >= whole).map(({ vipLevel }) => vipLevel);
  return losing.length > 0 ? (
    <Notice tone="bad">
      At VIP level {losing.join(", ")} players get back 100% or more, so the house earns nothing on their bets, or
      loses.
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
