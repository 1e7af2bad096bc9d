import type { MoneyFormat } from "../../shared/money";
import type { Line, Step } from "./steps";

/** Lines and their sum, which stay side by side on a phone and on paper. */
export function Sums({ step: { lines, result }, money }: { step: Step; money: MoneyFormat }) {
  const row = ([label, amount]: Line, index = 0) => (
    <tr key={index}>
      <th scope="row">{label}</th>
      <td>{money(amount)}</td>
    </tr>
  );
  return (
    <table class="sums">
      <tbody>{lines.map(row)}</tbody>
      <tfoot>{row(result)}</tfoot>
    </table>
  );
}
