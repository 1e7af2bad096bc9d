import type { CampaignPlan, Prize } from "../../generated/admin";
import { count, counted } from "../format";
import { money } from "../money";
import { Card } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { costOf, Named, worth } from "./prize";

interface Wheel {
  name: string;
  prizes: Prize[];
}

const wheels = ({ awards, tiers }: CampaignPlan): Wheel[] => [
  { name: "Default wheel", prizes: awards.filter((a) => a.weight > 0) },
  ...tiers.map((tier) => ({
    name: `From ${counted(tier.points, "point")}`,
    prizes: awards.filter((a) => tier.awards.includes(a.code)),
  })),
];

const chance = (prize: Prize, { prizes }: Wheel) => prize.weight / prizes.reduce((sum, p) => sum + p.weight, 0);

// Significant digits, so that one in a million does not read as zero.
export const chanceText = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 4 }).format;

function expectedCost(wheel: Wheel, currency: string): string {
  const cost = wheel.prizes.reduce((sum, prize) => sum + costOf(prize) * chance(prize, wheel), 0);
  return cost > 0 && cost < 1 ? `Under ${money(1, currency)}` : money(Math.round(cost), currency);
}

const notes = (prize: Prize, plan: CampaignPlan, currency: string) =>
  [
    worth(prize, currency),
    prize.kind === "goods" && `costs ${money(costOf(prize), currency)}`,
    prize.stock !== undefined && `stock of ${count(prize.stock)}`,
    prize.tree && `tree ${prize.tree}`,
    prize.code === plan.fallback && "the fallback",
  ]
    .filter(Boolean)
    .join(" · ");

/** Every award with its chance on each wheel, and what a draw on that wheel costs. */
export function Odds({ plan, currency }: { plan: CampaignPlan; currency: string }) {
  // The last row, which has no prize, sums the others up.
  const columns: Column<Prize | undefined>[] = [
    [
      "Award",
      (prize) =>
        prize ? (
          <>
            <Named {...prize} />
            <small>{notes(prize, plan, currency)}</small>
          </>
        ) : (
          <strong>Expected cost of a draw</strong>
        ),
      "prose",
    ],
    ["Weight", (prize) => prize && count(prize.weight), "number"],
    ...wheels(plan).map(
      (wheel): Column<Prize | undefined> => [
        wheel.name,
        (prize) => {
          if (!prize) {
            return <strong>{expectedCost(wheel, currency)}</strong>;
          }
          return wheel.prizes.includes(prize) ? chanceText(chance(prize, wheel)) : "–";
        },
        "number",
      ],
    ),
  ];
  return (
    <Card title="Awards and odds">
      <Table rows={[...plan.awards, undefined]} columns={columns} />
      <small>
        By the weights alone. The chance of an award that is locked or sold out goes to what stands in for it. A tier
        goes by all the points that a player has earned.
      </small>
    </Card>
  );
}
