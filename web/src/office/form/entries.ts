import { explain } from "../api/client";
import { evenOdds, type Multiple, moneyDigits, oddsDigits, oddsText, type Rate } from "../format";

/** Reads "12.5" with two digits as 1250. It refuses commas, which mean thousands to some and decimals to others. */
export function parseDecimal(text: string, digits: number): number | undefined {
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text.trim()) ?? [];
  if (whole === undefined || fraction.length > digits) {
    return undefined;
  }
  const units = Number(whole + fraction.padEnd(digits, "0"));
  return Number.isSafeInteger(units) ? units : undefined;
}

/** What somebody has put into a form. A reader that cannot make sense of its field focuses it, and throws. */
export class Entries {
  constructor(private readonly form: HTMLFormElement) {}

  has = (name: string) => this.form.elements.namedItem(name) !== null;
  exact = (name: string) => this.field(name).value;
  text = (name: string) => this.exact(name).trim();
  checked = (name: string) => this.field(name).checked;
  whole = (name: string) => this.decimal(name, 0);
  amount = (name: string) => this.decimal(name, moneyDigits.value);
  rate = (name: string): Rate => this.decimal(name, 2, this.text(name).replace(/\s*%$/, ""));
  multiple = (name: string): Multiple => this.decimal(name, 2, this.text(name).replace(/\s*[x×]$/, ""));
  odds = (name: string) =>
    this.within(name, this.decimal(name, oddsDigits), evenOdds + 1, 100_000 * evenOdds, oddsText);
  /** The field has no zone of its own, and every time here is UTC. */
  time = (name: string) => new Date(`${this.text(name)}Z`).toISOString();
  /** The values of several fields with one name. Of boxes, those that are ticked. */
  all = (name: string) => new FormData(this.form).getAll(name).map(String);
  file = (name: string) => this.field(name).files?.[0] ?? this.refuse(name, "choose a file");

  amounts(name: string): number[] {
    const levels = this.text(name).split(/,\s+/);
    return levels.map((level) => this.decimal(name, moneyDigits.value, level));
  }

  /** An empty field is 0, which to the API means no limit. */
  decimal(name: string, digits: number, text = this.text(name)): number {
    if (text === "" && !this.field(name).required) {
      return 0;
    }
    const form = digits === 0 ? "a whole number" : `a number with a point and at most ${digits} decimals`;
    return parseDecimal(text, digits) ?? this.refuse(name, `“${text}” must be ${form}, without signs or separators`);
  }

  /** Checks a field's value here, since the server would give the bounds in its own units. */
  within(name: string, value: number, least: number, most: number, show: (bound: number) => string): number {
    return value < least || value > most ? this.refuse(name, `it must be from ${show(least)} to ${show(most)}`) : value;
  }

  refuse(name: string, why: string): never {
    const field = this.field(name);
    field.focus();
    // In a long form, that scrolls the refusal out of sight. So the browser shows it at the field too, until the next touch.
    if (this.form.offsetHeight > innerHeight) {
      field.setCustomValidity(explain(why));
      field.reportValidity();
      for (const touch of ["input", "click"]) {
        this.form.addEventListener(touch, () => field.setCustomValidity(""), { capture: true, once: true });
      }
    }
    throw new Error(`${field.ariaLabel ?? field.labels?.[0]?.textContent}: ${why}`);
  }

  private field(name: string) {
    const field = this.form.elements.namedItem(name);
    if (!field) {
      throw new Error(`the form has no ${name} to choose from yet`);
    }
    return field as HTMLInputElement;
  }
}
