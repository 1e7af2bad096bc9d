import type { Band } from "../../generated/admin";
import { counted } from "../format";
import { money } from "../money";
import { Card } from "../ui/parts";
import { Table } from "../ui/table";

export const prizeTotal = (bands: Band[]) => bands.reduce((sum, band) => sum + band.places * band.amount, 0);

export const placesIn = (bands: Band[]) => bands.reduce((sum, band) => sum + band.places, 0);

/** The places that one of the bands covers, as "1" or "4–10". */
export function span(bands: Band[], index: number): string {
  const [first, last] = [placesIn(bands.slice(0, index)) + 1, placesIn(bands.slice(0, index + 1))];
  return last > first ? `${first}–${last}` : `${first}`;
}

export const PrizeTotal = ({ bands, currency }: { bands: Band[]; currency: string }) => (
  <>
    <strong>{money(prizeTotal(bands), currency)}</strong> in all, for {counted(placesIn(bands), "place")}
  </>
);

export const PrizesCard = ({ bands, currency }: { bands: Band[]; currency: string }) => (
  <Card title="Prizes">
    <Table
      rows={bands.map((band, index) => ({ ...band, span: span(bands, index) }))}
      columns={[
        ["Places", (band) => band.span],
        ["Each wins", (band) => money(band.amount, currency), "number"],
        ["Together", (band) => money(prizeTotal([band]), currency), "number"],
      ]}
    />
    <p>
      <PrizeTotal bands={bands} currency={currency} />.
    </p>
  </Card>
);
