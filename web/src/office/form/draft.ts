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
  private unanswered: number;

  constructor(
    readonly shelf: Shelf,
    readonly form: string,
    readonly from?: Work,
    private readonly brief = false,
  ) {
    this.unanswered = from?.request ? 0 : (from?.unanswered ?? 0);
    // Only work that may have been done keeps its key. A request has used its own up, and two tabs must not share one.
    this.key = from && this.unanswered > 0 ? from.key : newKey();
    if (from && from.key !== this.key) {
      shelf.drop(({ key }) => key === from.key);
      shelf.put({ ...from, key: this.key, request: undefined, unanswered: 0, at: from.request ? Date.now() : from.at });
    }
    this.earlier = new Map(Object.entries(from?.typed ?? {}));
    this.state = new Map(Object.entries(from?.state ?? {}));
  }

  /** Goes on with the form's unfinished work, if there is any: first with what may have been done. */
  static open(shelf: Shelf, form: string, brief = false): Draft {
    const unfinished = shelf.all().filter((work) => work.form === form && !work.request);
    const first = unfinished.find((work) => work.unanswered) ?? unfinished[0];
    return new Draft(shelf, form, first, brief);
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

  /** From now on the key lasts, even if nothing was typed and the form is cancelled. */
  sending() {
    this.unanswered++;
    this.save();
  }

  /** The last sending changed nothing. */
  refused() {
    this.unanswered--;
    this.save();
  }

  /** Call it after each change. */
  save() {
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
    if (this.unanswered > 0 || Object.keys(typed).length > 0 || this.state.size > 0) {
      const { form, key, basis, unanswered, brief } = this;
      this.shelf.put({
        form,
        key,
        basis,
        unanswered,
        brief,
        at: Date.now(),
        typed,
        state: Object.fromEntries(this.state),
      });
    } else {
      this.shelf.drop((work) => work.key === this.key);
    }
  }

  /** Work that may have been done is kept, or doing it again would take a new key. */
  cancel() {
    if (this.unanswered === 0) {
      this.end();
    }
  }

  /** Forgets the work, unless it waits for a second person. */
  end() {
    this.over = true;
    this.shelf.drop((work) => work.key === this.key && !work.request);
  }
}
