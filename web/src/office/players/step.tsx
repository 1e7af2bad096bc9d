import { endedByCap } from "../../game/net/protocol";
import type { Step } from "../../generated/admin";
import { money } from "../money";
import { Badge, Notice } from "../ui/parts";
import { cellNotes, stepFacts, stepTitle, winText } from "./stepwords";

export function StepCard({ step, currency, unseen }: { step: Step; currency: string; unseen: boolean }) {
  const multiplier = step.multiplier / 100;
  return (
    <li class="card">
      <header>
        <h2>
          {step.step + 1}. {stepTitle(step)}
        </h2>
        {unseen && <Badge tone="wait">Not yet shown</Badge>}
      </header>
      <Grid step={step} currency={currency} />
      <ul class="wins">
        {stepFacts(step).map(([name, value]) => (
          <li key={name}>
            <span>{name}</span> {value}
          </li>
        ))}
        {step.wins.map((win, index) => (
          <li key={index}>
            <span>{winText(win)}</span> {money(win.win, currency)}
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

function Grid({ step, currency }: { step: Step; currency: string }) {
  const winning = new Set(step.wins.flatMap((win) => win.cells.map(String)));
  return (
    <table class="grid" aria-label="Symbols">
      <tbody>
        {step.grid.map((symbols, row) => (
          <tr key={row}>
            {symbols.map((symbol, col) => {
              const notes = cellNotes(step, row, col, (amount) => money(amount, currency));
              const Face = winning.has(`${row},${col}`) ? "mark" : "div";
              return symbol ? (
                <td key={col} title={[symbol, ...notes].join(", ")}>
                  <Face>
                    <span>{symbol}</span>
                    {notes.map((note) => (
                      <b key={note}>{note}</b>
                    ))}
                  </Face>
                </td>
              ) : (
                <td key={col} class="blank" aria-label="Empty" />
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
