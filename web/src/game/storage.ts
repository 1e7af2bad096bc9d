/** One value in browser storage. A framed page may be refused storage, and then keeps it only until a reload. */
export class StoredValue<Value> {
  private fallback?: Value;
  /** Storage that is full can still be read, and has an older value. */
  private unsaved = false;

  constructor(
    private readonly storage: () => Storage,
    private readonly key: string,
  ) {}

  get(): Value | undefined {
    if (this.unsaved) {
      return this.fallback;
    }
    try {
      return JSON.parse(this.storage().getItem(this.key) ?? "null") ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set(value: Value | undefined) {
    this.fallback = value;
    try {
      this.storage().setItem(this.key, JSON.stringify(value ?? null));
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }
}
