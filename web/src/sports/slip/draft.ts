import { batch, effect, signal } from "@preact/signals";
import { StoredValue } from "../../game/storage";
import type { OddsChange, Price, SelectionNames, SlipRefusal } from "../../generated/player";

/** An outcome on the slip. Its `odds` are those that the player has agreed to. */
export interface Leg extends Price {
  /** New odds that wait for the player to accept them. */
  offered?: number;
  /** The odds before a change that needed no asking. */
  was?: number;
}

/** What picking an outcome did besides adding it, or why it did not. */
export type PickNote = { kind: "replaced"; names: SelectionNames } | { kind: "full" };

/** What the player has put on their slip. */
export class Draft {
  readonly legs = signal<Leg[]>([]);
  /** As it was typed. */
  readonly stake = signal("");
  readonly oddsChange = signal<OddsChange>("higher");
  readonly note = signal<PickNote | undefined>(undefined);

  /** Takes up what this tab had for the player, and keeps it through a reload from now on. */
  keepFor(uid: number) {
    const stored = new StoredValue<{ legs: Leg[]; stake: string; oddsChange: OddsChange }>(
      () => sessionStorage,
      `slotd:slip:${uid}`,
    );
    const kept = stored.get();
    if (kept) {
      this.legs.value = kept.legs;
      this.stake.value = kept.stake;
      this.oddsChange.value = kept.oddsChange;
    }
    effect(() => stored.set({ legs: this.legs.value, stake: this.stake.value, oddsChange: this.oddsChange.value }));
  }

  has(outcomeId: number) {
    return this.legs.value.some((leg) => leg.outcomeId === outcomeId);
  }

  /** An accumulator's legs are from different events, so a second outcome of one takes the place of the first. */
  add(price: Price, maxLegs: number) {
    const legs = this.legs.value;
    const rival = legs.find((leg) => leg.eventId === price.eventId);
    if (rival) {
      this.legs.value = legs.map((leg) => (leg === rival ? price : leg));
      this.note.value = rival.outcomeId === price.outcomeId ? undefined : { kind: "replaced", names: rival.names };
    } else if (legs.length < maxLegs) {
      this.legs.value = [...legs, price];
      this.note.value = undefined;
    } else {
      this.note.value = { kind: "full" };
    }
  }

  remove(unwanted: (leg: Leg) => boolean) {
    this.legs.value = this.legs.value.filter((leg) => !unwanted(leg));
    this.note.value = undefined;
  }

  clear() {
    this.remove(() => true);
    this.stake.value = "";
  }

  /** Follows the platform's answer about the outcomes that were asked for. One that it leaves out is closed. */
  reprice(asked: number[], prices: Price[]) {
    this.update((leg) => {
      const price = prices.find(({ outcomeId }) => outcomeId === leg.outcomeId);
      if (price?.open) {
        return this.quote({ ...leg, ...price, odds: leg.odds }, price.odds);
      }
      return asked.includes(leg.outcomeId) ? { ...leg, open: false } : leg;
    });
  }

  /** Marks the legs that a refusal blames. */
  blame({ reason, legs = [] }: SlipRefusal) {
    this.update((leg) => {
      const now = legs.find(({ outcomeId }) => outcomeId === leg.outcomeId);
      if (now && reason === "odds_changed") {
        return { ...leg, offered: now.odds };
      }
      return now && reason === "closed" ? { ...leg, open: false } : leg;
    });
  }

  acceptOdds() {
    this.update(({ offered, was: _, ...leg }) => ({ ...leg, odds: offered ?? leg.odds }));
  }

  choose(oddsChange: OddsChange) {
    batch(() => {
      this.oddsChange.value = oddsChange;
      this.update((leg) => this.quote(leg, leg.offered ?? leg.odds));
    });
  }

  private quote({ offered: _, ...leg }: Leg, odds: number): Leg {
    const choice = this.oddsChange.value;
    if (odds === leg.odds) {
      return leg;
    }
    const agreed = choice === "any" || (choice === "higher" && odds > leg.odds);
    return agreed ? { ...leg, odds, was: leg.odds } : { ...leg, offered: odds };
  }

  private update(change: (leg: Leg) => Leg) {
    this.legs.value = this.legs.value.map(change);
  }
}
