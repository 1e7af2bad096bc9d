import type { Shelf, Work } from "./shelf";

// Not crypto.randomUUID, which a page that is served over plain HTTP lacks.
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A field, as a draft sees it. */
export interface Kept {
  read(): string;
  write(value: string): void;
}

/** The work in one open form. It goes onto the shelf as it is typed, and back into each field as that appears. */
export class Draft {
  readonly key: string;
  basis: unknown;
  private readonly fields = new Map<Kept, { name: string; initial: string }>();
  /** What was typed earlier, for fields that may be yet to load, or be made anew as others are filled in. */
  private readonly earlier: Map<string, string>;
  private readonly state: Map<string, unknown>;
  private restoring = false;
  private over = false;

  constructor(
    readonly shelf: Shelf,
    readonly form: string,
    readonly from?: Work,
  ) {
    this.key = from && !from.request ? from.key : newKey();
    if (from?.request) {
      // That request has used its key up, and the work goes on under another.
      shelf.drop(({ key }) => key === from.key);
      shelf.put({ ...from, key: this.key, request: undefined });
    }
    this.earlier = new Map(Object.entries(from?.typed ?? {}));
    this.state = new Map(Object.entries(from?.state ?? {}));
  }

  /** Goes on with the form's unsent work, if there is any. */
  static open(shelf: Shelf, form: string): Draft {
    const unsent = shelf.all().find((work) => work.form === form && !work.request);
    return new Draft(shelf, form, unsent);
  }

  /** Fills a field in, and follows it until the returned function is called. */
  watch(name: string, field: Kept): () => void {
    const [initial, typed] = [field.read(), this.earlier.get(name)];
    this.fields.set(field, { name, initial });
    if (typed !== undefined && typed !== initial) {
      this.restoring = true;
      field.write(typed);
      this.restoring = false;
    }
    return () => this.fields.delete(field);
  }

  recall = <Value>(name: string) => this.state.get(name) as Value | undefined;

  remember(name: string, value: unknown) {
    this.state.set(name, value);
  }

  /** Call it after each change. `always` is for a form that is being sent, whose key must last even if nothing was typed. */
  save(always = false) {
    if (this.restoring || this.over) {
      return;
    }
    const changed = new Map<string, string>();
    for (const [field, { name, initial }] of this.fields) {
      this.earlier.delete(name);
      if (field.read() !== initial) {
        changed.set(name, field.read());
      }
    }
    const typed = Object.fromEntries([...this.earlier, ...changed]);
    if (always || Object.keys(typed).length > 0 || this.state.size > 0) {
      const { form, key, basis } = this;
      this.shelf.put({ form, key, basis, at: Date.now(), typed, state: Object.fromEntries(this.state) });
    } else {
      this.shelf.drop((work) => work.key === this.key);
    }
  }

  /** Forgets the work, unless it waits for a second person. */
  end() {
    this.over = true;
    this.shelf.drop((work) => work.key === this.key && !work.request);
  }
}
