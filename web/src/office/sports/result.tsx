import { useSignal } from "@preact/signals";
import type { GivenResult, MarketBook, OutcomeBook, OutcomeStakes } from "../../generated/admin";
import type { Entries } from "../form/entries";
import { CheckField, SelectField, TextField } from "../form/fields";
import { useTyped } from "../form/typed";
import { Notice } from "../ui/parts";
import { type Choice, choices, doubts, parseShare } from "./choices";
import { rulingText } from "./results";
import { stakesText } from "./stakes";
import type { InEvent } from "./trade";
import { Verdict } from "./verdict";

function resultOf({ outcomeId }: OutcomeBook, choice: Choice, share: () => string): GivenResult[] {
  const { result } = choices[choice];
  return result ? [{ outcomeId, ...result, ...(choice === "dead_heat" && { deadHeat: share() }) }] : [];
}

function readResults(market: MarketBook, entries: Entries): GivenResult[] {
  const results = market.outcomes.flatMap((outcome) => {
    const [field, share] = [`result${outcome.outcomeId}`, `share${outcome.outcomeId}`];
    const choice = (entries.text(field) || entries.refuse(field, "choose its result")) as Choice;
    return resultOf(
      outcome,
      choice,
      () =>
        parseShare(entries.text(share)) ?? entries.refuse(share, "it must be a decimal between 0 and 1, such as 0.5"),
    );
  });
  if (results.length === 0) {
    throw new Error("give at least one outcome a result");
  }
  for (const { name } of doubts(market.outcomes, results)) {
    if (!entries.checked(name)) {
      entries.refuse(name, "tick this if you mean it");
    }
  }
  return results;
}

export const Result = (props: InEvent) => (
  <Verdict
    {...props}
    kind="bet_settlement"
    label="Result"
    submit="Settle the bets"
    done="The result is in, and its bets are being settled."
    read={(entries) => ({ results: readResults(props.market, entries) })}
  >
    {(stakes) => (
      <>
        {props.event.phase === "upcoming" && <Notice tone="wait">This event has not started.</Notice>}
        {props.market.claims.some((claim) => claim.kind === "bet_cancel") && (
          <Notice tone="wait">Bets stay void while a cancel covers them, whatever the result.</Notice>
        )}
        <ResultFields market={props.market} stakes={stakes} />
        <small>Asking for a result holds the market until somebody frees it, even if the request is rejected.</small>
      </>
    )}
  </Verdict>
);

/** Nothing is chosen to begin with, so no outcome gets a result, or is left out, unseen. */
function ResultFields({ market: { outcomes }, stakes }: { market: MarketBook; stakes?: OutcomeStakes[] }) {
  const chosen = useSignal<Partial<Record<number, Choice | "">>>({});
  const { typed: shares, note } = useTyped();
  const unchosen = outcomes.filter((o) => !chosen.value[o.outcomeId]);
  const results = outcomes.flatMap((o) =>
    resultOf(o, chosen.value[o.outcomeId] || "leave", () => parseShare(shares[`share${o.outcomeId}`] ?? "") ?? "0.5"),
  );
  function choose(some: OutcomeBook[], choice: Choice) {
    chosen.value = { ...chosen.value, ...Object.fromEntries(some.map((o) => [o.outcomeId, choice])) };
  }
  const hint = ({ outcomeId, ruling }: OutcomeBook) =>
    [
      ruling.standing !== "undecided" && `Now ${rulingText(ruling)}.`,
      stakes ? `${stakesText(stakes.filter((s) => s.outcomeId === outcomeId))}.` : "Counting its bets…",
    ]
      .filter(Boolean)
      .join(" ");
  return (
    <>
      <fieldset class="group" onInput={note}>
        <legend>Each outcome's result</legend>
        {outcomes.map((o) => (
          <div key={o.outcomeId} class="form">
            <SelectField
              label={o.name}
              name={`result${o.outcomeId}`}
              initial={chosen.value[o.outcomeId] ?? ""}
              options={[["", "Choose…"], ...Object.entries(choices).map(([name, { text }]) => [name, text] as const)]}
              hint={hint(o)}
              onChange={(choice) => choose([o], choice as Choice)}
            />
            {chosen.value[o.outcomeId] === "dead_heat" && (
              <TextField
                label={`Share paid on ${o.name}`}
                name={`share${o.outcomeId}`}
                unit="of 1"
                hint="0.5 if two tie for one place, 0.25 if four do."
              />
            )}
          </div>
        ))}
        <div>
          <button
            type="button"
            disabled={unchosen.length === 0 || results.length === 0}
            onClick={() => choose(unchosen, "lost")}
          >
            The rest lost
          </button>
        </div>
      </fieldset>
      {unchosen.length === 0 &&
        doubts(outcomes, results).map(({ name, text }) => (
          // A tick is for one wording, and goes when the results change it.
          <div key={text} class="notice wait">
            <CheckField label={text} name={name} value={name} initial={false} confirms />
          </div>
        ))}
    </>
  );
}
