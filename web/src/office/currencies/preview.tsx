import type { Currency, CurrencyPreview } from "../../generated/admin";
import { onDemand, useLoad } from "../api/load";
import { Facts } from "../ui/parts";
import { Table } from "../ui/table";
import { formatOf, scaleText } from "./scale";

/** What would follow from the scale that is typed. */
export function Preview({ path, first }: { path: string; first: Currency }) {
  const { data, problem } = useLoad<CurrencyPreview>(path, onDemand);
  if (!data || problem) {
    return <small>{problem ?? "Working out what follows…"}</small>;
  }
  const { currency, games } = data;
  const money = formatOf(currency);
  return (
    <section aria-label="What follows">
      <Facts
        of={{
          Scale: !currency.first && scaleText(currency, first),
          "Approval limit": money(currency.approvalLimit),
        }}
      />
      <Table
        rows={games}
        rowKey={(game) => game.gameId}
        empty="No game is listed yet."
        columns={[
          ["Game", (game) => game.name, "prose"],
          [
            "Default bet levels",
            (game) => (
              <>
                {game.betLevels.map(money).join(", ") || "None: each would be too large"}
                {game.ownLevels && <small>Set by hand, so they follow no scale</small>}
                {game.jackpotSeed !== undefined && <small>Jackpot seed {money(game.jackpotSeed)}</small>}
              </>
            ),
            "prose",
          ],
        ]}
      />
    </section>
  );
}
