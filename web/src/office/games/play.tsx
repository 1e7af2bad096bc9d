import type { Play, Settings, TablePlay } from "../../generated/admin";
import { url } from "../api/client";
import { useLoad } from "../api/load";
import { count, percent } from "../format";
import { money, signedMoney } from "../money";
import { param, withQuery } from "../route";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Empty, Figures, Tabs, type Tone } from "../ui/parts";
import { Table } from "../ui/table";
import { WaterChart } from "./chart";

const periods = { 1: "Hour", 24: "Day", 168: "Week", 720: "30 days", 2160: "90 days" };

const verdicts: Record<TablePlay["verdict"], [Tone, string]> = {
  in_band: ["good", "In band"],
  drifted: ["bad", "Drifted"],
  too_few: ["plain", "Too few rounds"],
  unstated: ["plain", "No stated RTP"],
};

export function PlayCards({ path, settings }: { path: string; settings: Settings }) {
  const { currency } = settings;
  const hours = param("hours") || "24";
  const load = useLoad<Play>(path + url`?hours=${hours}&currency=${currency}`, 10);
  const now = load.data?.water.at(-1);
  const tabs = (
    <Tabs
      label="Period"
      current={hours}
      tabs={Object.entries(periods).map(([n, text]) => [n, text, withQuery({ hours: n })])}
    />
  );
  return (
    <>
      <Card title={now ? `Water level: ${signedMoney(now.level, currency)}` : "Water level"} actions={tabs}>
        <Loaded load={load}>
          {({ water, threshold }) =>
            water.length > 0 ? (
              <WaterChart points={water} threshold={threshold} currency={currency} />
            ) : (
              <Empty>No level was recorded in this period.</Empty>
            )
          }
        </Loaded>
        {settings.inForce.mode === "fixed" && <small>Rounds in fixed mode neither read the level nor move it.</small>}
      </Card>
      {load.data && <Measured play={load.data} currency={currency} />}
    </>
  );
}

function Measured({ play, currency }: { play: Play; currency: string }) {
  if (play.rounds === 0) {
    return (
      <Card title="Measured return">
        <Empty>No round was finished in this period.</Empty>
      </Card>
    );
  }
  return (
    <Card title="Measured return">
      <Figures
        of={{
          Rounds: count(play.rounds),
          Bets: money(play.bets, currency),
          "Game RTP": percent(play.rtp),
          "+ Rebate": percent(play.rebate),
          "= Total": percent(play.total),
        }}
      />
      <Table
        rows={play.tables}
        columns={[
          [
            "Table",
            (t) => (
              <>
                <strong>{t.table}</strong>
                <small>strips {t.stripsVersion}</small>
              </>
            ),
          ],
          [
            "Share",
            (t) => (
              <>
                <Share percent={t.share} /> {percent(t.share, 1)}
                <small>{count(t.rounds)} rounds</small>
              </>
            ),
          ],
          ["Measured", (t) => percent(t.rtp), "number"],
          [
            "Its own",
            (t) =>
              t.stated ? (
                <>
                  {percent(t.stated)}
                  <small>± {t.band.toFixed(2)}</small>
                </>
              ) : (
                "–"
              ),
            "number",
          ],
          [
            "Against its band",
            (t) => (
              <>
                {t.stated > 0 && <Band table={t} />}{" "}
                <Badge tone={verdicts[t.verdict][0]}>{verdicts[t.verdict][1]}</Badge>
              </>
            ),
          ],
        ]}
      />
    </Card>
  );
}

const Share = ({ percent }: { percent: number }) => (
  <svg class="share" aria-hidden="true">
    <rect class="track" width="100%" height="100%" />
    <rect width={`${percent}%`} height="100%" />
  </svg>
);

/** The band fills the middle half, around the table's own RTP, and the dot is what was measured. */
function Band({ table }: { table: TablePlay }) {
  const place = Math.min(95, Math.max(5, 50 + (25 * (table.rtp - table.stated)) / table.band));
  return (
    <svg class={`band ${table.verdict}`} aria-hidden="true">
      <line x2="100%" y1="50%" y2="50%" />
      <rect x="25%" width="50%" y="15%" height="70%" rx="3" />
      <line x1="50%" x2="50%" y2="100%" />
      <circle cx={`${place}%`} cy="50%" r="4" />
    </svg>
  );
}
