import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { BetMode, Rules, Step } from "../../generated/player";
import { priceOf } from "./maths";

/** A bet mode at one base bet. */
export interface Offer {
  mode: BetMode;
  baseBet: number;
  price: number;
  /** Whether the market allows it at that bet. */
  allowed: boolean;
}

/** The bet modes that the player is offered at their bet, and the ante that they have switched on. */
export class BetModes {
  readonly buys = computed(() => this.offers.value.filter(({ mode }) => mode.buys));
  readonly antes = computed(() => this.offers.value.filter(({ mode }) => !mode.buys));
  /** The one that is on. It is never another price than the player chose: if its terms change, it goes off. */
  readonly ante = computed(() => {
    const { name, cost } = this.wanted.value ?? {};
    return this.antes.value.find(({ mode, allowed }) => allowed && mode.name === name && mode.cost === cost);
  });
  private readonly wanted = signal<BetMode | undefined>(undefined);
  private readonly offers: ReadonlySignal<Offer[]>;

  constructor(
    private readonly rules: Signal<Rules>,
    bet: ReadonlySignal<number>,
    onAnteLost: () => void,
  ) {
    this.offers = computed(() =>
      (rules.value.betModes ?? []).map((mode) => ({
        mode,
        baseBet: bet.value,
        price: priceOf(mode, bet.value),
        allowed: mode.betLevels.includes(bet.value),
      })),
    );
    // It must not come back on by itself, at another bet or under later rules.
    effect(() => {
      if (this.wanted.value && !this.ante.value) {
        this.wanted.value = undefined;
        onAnteLost();
      }
    });
  }

  /** Goes from off through each ante that is allowed, and back to off. */
  nextAnte() {
    const allowed = this.antes.value.filter((offer) => offer.allowed);
    this.wanted.value = allowed[this.ante.value ? allowed.indexOf(this.ante.value) + 1 : 0]?.mode;
  }

  /** For a mode that the platform has refused, even if the rules cannot be read again. */
  withdraw(name?: string) {
    const rules = this.rules.value;
    this.rules.value = { ...rules, betModes: rules.betModes?.filter((mode) => mode.name !== name) };
  }

  /** Takes up the mode of a round, which may have begun before a reload. A purchase leaves the ante as it is. */
  follow({ mode: name, bet }: Step) {
    if (!this.buys.value.some(({ mode }) => mode.name === name)) {
      this.wanted.value = this.antes.value.find(
        ({ mode, price, allowed }) => allowed && mode.name === name && price === bet,
      )?.mode;
    }
  }
}
