import type { Fault } from "../../generated/admin";
import { explain } from "../api/client";
import { count, evenOdds, type Multiple, multiple, oddsDigits, oddsText, type Rate, rate } from "../format";
import { currencyOf, money } from "../money";
import { describe, namesFor, Refusal, type Unit } from "./refusal";

/** Reads "12.5" with two digits as 1250. It refuses commas, which mean thousands to some and decimals to others. */
export function parseDecimal(text: string, digits: number): number | undefined {
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text.trim()) ?? [];
  if (whole === undefined || fraction.length > digits) {
    return undefined;
  }
  const units = Number(whole + fraction.padEnd(digits, "0"));
  return Number.isSafeInteger(units) ? units : undefined;
}

/** A refusal or a warning, for the field of that name, or with no name for the whole form. */
export interface Remark {
  name?: string;
  text: string;
  warning?: boolean;
}

/** The form's own no, before anything is sent. */
class Objection extends Error {
  constructor(readonly remark: Remark) {
    super(remark.text);
  }
}

/** What somebody has put into a form. A reader that cannot make sense of its field throws. */
export class Entries {
  /** Each reader notes how its field writes numbers, for the bounds in the server's refusals. */
  private readonly units = new Map<string, Unit>();
  private readonly aliases = new Map<string, string>();

  constructor(
    private readonly form: HTMLFormElement,
    /** They have seen its warnings, and mean it. */
    private readonly regardless = false,
  ) {}

  has = (name: string) => this.form.elements.namedItem(name) !== null;
  exact = (name: string) => this.field(name).value;
  text = (name: string) => this.exact(name).trim();
  checked = (name: string) => this.field(name).checked;
  whole = (name: string) => this.decimal(name, 0, (n) => `${count(n)} ${this.field(name).dataset.unit ?? ""}`.trim());
  /** A field of minutes, in seconds. */
  minutes = (name: string) => 60 * this.decimal(name, 0, (seconds) => count(Math.floor(seconds / 60)));
  /** In the currency that the field shows. */
  amount = (name: string) => this.money(name, this.text(name));
  rate = (name: string): Rate => this.decimal(name, 2, rate, this.text(name).replace(/\s*%$/, ""));
  multiple = (name: string): Multiple => this.decimal(name, 2, multiple, this.text(name).replace(/\s*[x×]$/, ""));
  odds = (name: string) =>
    this.within(name, this.decimal(name, oddsDigits, oddsText), evenOdds + 1, 100_000 * evenOdds, oddsText);
  /** The field has no zone of its own, and every time here is UTC. */
  time = (name: string) => new Date(`${this.text(name)}Z`).toISOString();
  /** The values of several fields with one name. Of boxes, those that are ticked. */
  all = (name: string) => new FormData(this.form).getAll(name).map(String);
  file = (name: string) => this.field(name).files?.[0] ?? this.refuse(name, "choose a file");

  amounts(name: string): number[] {
    const levels = this.text(name).split(/,\s+/);
    return levels.map((level) => this.money(name, level));
  }

  /** Says which field, or which row of fields, a path of the API's comes from, and returns its name. */
  sentAs(path: string, name: string): string {
    this.aliases.set(path, name);
    return name;
  }

  /** For a route that may warn: it then makes no change until they have seen that. */
  stopAtWarnings = (path: string) => (this.regardless ? path : `${path}?warnings=stop`);

  within(name: string, value: number, least: number, most: number, unit: Unit): number {
    return value < least || value > most ? this.refuse(name, describe({ least, most }, unit)) : value;
  }

  refuse(name: string, why: string): never {
    throw new Objection(this.remark(name, why));
  }

  /** Stops at something that is allowed, until they have seen it. */
  warn(name: string, why: string) {
    if (!this.regardless) {
      throw new Objection({ ...this.remark(name, why), warning: true });
    }
  }

  /** Puts what was thrown while the form was read or sent into the form's own words. */
  remarksOn(error: unknown): Remark[] {
    if (error instanceof Objection) {
      return [error.remark];
    }
    if (error instanceof Refusal && error.faults.length > 0) {
      return error.faults.map((fault) => ({
        ...(this.locate(fault) ?? { text: explain(error.warned ? fault.problem : error) }),
        warning: error.warned,
      }));
    }
    return [{ text: explain(error) }];
  }

  private locate(fault: Fault): Remark | undefined {
    const names = namesFor(fault.field, this.aliases);
    const name = names.find((candidate) => this.labelOf(candidate));
    if (!name) {
      return undefined;
    }
    const part = names[0]?.startsWith(`${name}.`) ? `at ${names[0].slice(name.length + 1)}, ` : "";
    return this.remark(name, part + describe(fault, this.units.get(name) ?? count));
  }

  private remark(name: string, why: string): Remark {
    const label = this.labelOf(name);
    return label ? { name, text: explain(`${label}: ${why}`) } : { text: explain(why) };
  }

  /** Only what can show a remark has one. */
  private labelOf(name: string): string | undefined {
    const places = [...this.form.querySelectorAll<HTMLElement>("[data-place]")];
    return places.find(({ dataset }) => dataset.place === name)?.dataset.label;
  }

  private money(name: string, text: string): number {
    const code = this.field(name).dataset.currency ?? "";
    const { decimals } = currencyOf(code) ?? this.refuse(name, `this page has yet to learn of ${code}; try again`);
    return this.decimal(name, decimals, (amount) => money(amount, code), text);
  }

  /** An empty field is 0, which to the API means no limit. */
  private decimal(name: string, digits: number, unit: Unit, text = this.text(name)): number {
    this.units.set(name, unit);
    if (text === "" && !this.field(name).required) {
      return 0;
    }
    const form = digits === 0 ? "a whole number" : `a number with a point and at most ${digits} decimals`;
    return parseDecimal(text, digits) ?? this.refuse(name, `“${text}” must be ${form}, without signs or separators`);
  }

  private field(name: string) {
    const field = this.form.elements.namedItem(name);
    if (!field) {
      throw new Error(`the form has no ${name} to choose from yet`);
    }
    return field as HTMLInputElement;
  }
}
