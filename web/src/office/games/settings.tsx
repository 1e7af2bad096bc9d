import { useSignal } from "@preact/signals";
import type { Settings, Style } from "../../generated/admin";
import { changed, hasRole, patch } from "../api/client";
import { reload } from "../api/load";
import { type Entries, parseDecimal } from "../form/entries";
import { AmountField, CheckField, Field, ReasonField, SelectField, TextField } from "../form/fields";
import { Form } from "../form/form";
import { useKeeper } from "../form/keep";
import { type Rate, rate, rateText, words } from "../format";
import { amountText, firstCurrency, money } from "../money";
import { announce } from "../ui/toast";

const targetStep: Rate = 10;
const whole: Rate = 10_000;

export function SettingsForm({ path, settings }: { path: string; settings: Settings }) {
  const keeper = useKeeper(path);
  async function save(entries: Entries) {
    const config = {
      target: entries.rate("target"),
      style: entries.text("style"),
      mode: entries.text("mode"),
      thresholdBets: entries.whole("thresholdBets"),
      referenceBet: entries.amount("referenceBet"),
      betLevels: entries.amounts("betLevels"),
      maintenance: entries.checked("maintenance"),
    };
    const set = { ...changed(settings.chosen, config), ...readOwnLevels(entries, settings) };
    await patch(entries.stopAtWarnings(path), entries.text("reason"), set);
    reload();
    announce("Saved. It is in force from the next spin.");
  }
  return hasRole("operator") ? (
    <Form submit="Save settings" keeper={keeper} send={save}>
      <Fields settings={settings} />
      <ReasonField />
    </Form>
  ) : (
    <fieldset class="form" disabled>
      <Fields settings={settings} />
    </fieldset>
  );
}

function Fields({ settings }: { settings: Settings }) {
  const { chosen, styles, market, betStep } = settings;
  const first = firstCurrency.value;
  const style = useSignal(chosen.style);
  const mode = useSignal<string>(chosen.mode);
  return (
    <>
      <Target
        initial={chosen.target}
        style={styles.find(({ name }) => name === style.value)}
        fixed={market.fixedRtp || mode.value === "fixed"}
      />
      <div class="pair">
        <SelectField
          label="Style"
          name="style"
          initial={chosen.style}
          options={styles.map(({ name }) => [name, words(name)])}
          onChange={(name) => {
            style.value = name;
          }}
        />
        <SelectField
          label="Mode"
          name="mode"
          initial={chosen.mode}
          options={[
            ["water", "Water level"],
            ["fixed", "Fixed"],
          ]}
          onChange={(name) => {
            mode.value = name;
          }}
        />
      </div>
      <div class="pair">
        <TextField label="Threshold" name="thresholdBets" unit="bets" initial={chosen.thresholdBets} />
        <AmountField label="Reference bet" name="referenceBet" currency={first} initial={chosen.referenceBet} />
        <small>The table changes when the level is this many reference bets from zero.</small>
      </div>
      <TextField
        label={settings.currency === first ? "Bet levels" : `Bet levels in ${first}`}
        name="betLevels"
        currency={first}
        initial={levelsText(chosen.betLevels, first)}
        hint={`Multiples of ${money(betStep, first)}, with a comma and a space between.`}
      />
      {settings.currency !== first && <OwnLevels settings={settings} />}
      <CheckField
        label="Maintenance"
        name="maintenance"
        initial={chosen.maintenance}
        hint="No new round starts. Open ones finish."
      />
    </>
  );
}

const levelsText = (levels: number[], currency: string) => levels.map((bet) => amountText(bet, currency)).join(", ");

function OwnLevels({ settings: { chosen, currency, levels, betStep } }: { settings: Settings }) {
  const own = chosen.currencyLevels?.[currency];
  const scaled = own ? "" : `: ${levels.map((bet) => money(bet, currency)).join(", ")}`;
  return (
    <TextField
      label={`Bet levels in ${currency}`}
      name={`currencyLevels.${currency}`}
      currency={currency}
      optional
      placeholder="By the scale"
      initial={levelsText(own ?? [], currency)}
      hint={`Multiples of ${money(betStep, currency)}. Left empty, they follow those in ${firstCurrency.value} by the scale${scaled}.`}
    />
  );
}

/** An empty list has them follow the scale again. */
function readOwnLevels(entries: Entries, { chosen, currency }: Settings) {
  const name = `currencyLevels.${currency}`;
  if (!entries.has(name)) {
    return {};
  }
  const only = (levels: number[] = []) => ({ currencyLevels: { [currency]: levels } });
  return changed(only(chosen.currencyLevels?.[currency]), only(entries.text(name) ? entries.amounts(name) : []));
}

function Target({ initial, style, fixed }: { initial: Rate; style?: Style; fixed: boolean }) {
  const text = useSignal(rateText(initial));
  const typed = parseDecimal(text.value, 2);
  function step(by: number) {
    const next = (Math.round((typed ?? initial) / targetStep) + by) * targetStep;
    text.value = rateText(Math.min(whole, Math.max(targetStep, next)));
  }
  return (
    <Field label="Target RTP" name="target" hint={reach(style, fixed, typed ?? initial)}>
      {(control) => (
        <div class="stepper">
          <button type="button" data-repeats aria-label="Lower the target by 0.1" onClick={() => step(-1)}>
            −
          </button>
          <div class="control">
            <input
              {...control}
              required
              inputMode="decimal"
              autocomplete="off"
              value={text.value}
              onInput={(event) => {
                text.value = event.currentTarget.value;
              }}
            />
            <span class="unit">%</span>
          </div>
          <button type="button" data-repeats aria-label="Raise the target by 0.1" onClick={() => step(1)}>
            +
          </button>
        </div>
      )}
    </Field>
  );
}

function reach(style: Style | undefined, fixed: boolean, target: Rate): string {
  if (fixed) {
    return `Fixed mode does not read the target.${style?.fixed ? ` Its table returns ${rate(style.fixed)}.` : ""}`;
  }
  if (!style?.lowest || !style.highest) {
    return "These tables do not state their RTP, so their reach is not known.";
  }
  const range = `The tables reach ${rate(style.lowest)} to ${rate(style.highest)}.`;
  if (target > style.highest) {
    return `${range} The other ${rate(target - style.highest)} is paid as rebate, up to the cap.`;
  }
  return target < style.lowest ? `${range} A lower target is refused.` : range;
}
