import { batch, computed, signal } from "@preact/signals";
import type { FreeGrant } from "../net/protocol";
import { StoredValue } from "../storage";

/** A timer cannot wait for much longer. */
const longestWaitMs = 24 * 3600_000;

/** The platform forgets a grant some time after its end. The page's figures for it may then be out of date. */
export type KnownGrant = FreeGrant & { forgotten?: true };

export const isPlayable = ({ status, left, bet }: FreeGrant) => status === "active" && left > 0 && bet > 0;

/**
 * The free rounds that the player has been given in this game. They are not the free spins that a round can win.
 *
 * Once a grant is chosen every spin names it, and so is never charged, whatever becomes of the grant. Only the player
 * ends that: by putting the rest off, or by closing the screen with their total.
 */
export class FreeRounds {
  private readonly grants = signal<KnownGrant[]>([]);
  private readonly chosenId = signal<number | undefined>(undefined);
  /** The grants whose end the player is to be told of. */
  private readonly watched = signal<number[]>([]);
  private readonly putOff = signal<number[]>([]);
  private readonly asked = signal(false);
  private timer?: ReturnType<typeof setTimeout>;
  private remembered?: StoredValue<number[]>;

  /** While it is set nothing is offered. A chosen grant stays chosen, so the next round is never charged by surprise. */
  readonly withheld = signal(false);
  readonly chosen = computed(() => this.grants.value.find(({ grantId }) => grantId === this.chosenId.value));
  /** The first to expire comes first. */
  readonly playable = computed(() => this.grants.value.filter(isPlayable));
  /** What the player must answer before the next round: a grant's end, or else an offer. */
  readonly question = computed((): { kind: "ended" | "offer"; grant: KnownGrant } | undefined => {
    const ended = this.grants.value.find((grant) => this.watched.value.includes(grant.grantId) && !isPlayable(grant));
    if (ended) {
      return { kind: "ended", grant: ended };
    }
    const [chosen, playable] = [this.chosen.value, this.playable.value];
    const unseen = playable.find(({ grantId }) => !chosen && !this.putOff.value.includes(grantId));
    const grant = this.asked.value ? (chosen ?? playable[0]) : unseen;
    return grant && !this.withheld.value ? { kind: "offer", grant } : undefined;
  });

  /** `refresh` has the platform asked again, when a grant is due to start or to expire. */
  constructor(private readonly refresh: () => void) {}

  /** Goes back to the grants that this player had, so that a reload does not skip the end of one. */
  recall(uid: number, gameId: string) {
    this.remembered = new StoredValue(() => localStorage, `slotd:grants:${uid}:${gameId}`);
    this.watched.value = this.remembered.get() ?? [];
  }

  /** Takes the platform's word. */
  set(grants: FreeGrant[] = []) {
    const before = this.chosen.value;
    const forgotten = this.grants.value
      .filter(({ grantId }) => this.watched.value.includes(grantId) && !grants.some((g) => g.grantId === grantId))
      .map((grant): KnownGrant => ({ ...grant, status: "completed", left: 0, forgotten: true }));
    batch(() => {
      this.grants.value = [...grants, ...forgotten];
      this.watch(...this.playable.value.map(({ grantId }) => grantId));
      this.asked.value ||= !!before && before.bet !== this.chosen.value?.bet;
    });
    clearTimeout(this.timer);
    const waits = grants.flatMap(({ changesInMs }) => changesInMs ?? []);
    this.timer = waits.length > 0 ? setTimeout(this.refresh, Math.min(longestWaitMs, ...waits)) : undefined;
  }

  /** Has the next spins name a grant, or with none be paid for. */
  choose(grantId: number | undefined) {
    batch(() => {
      this.chosenId.value = grantId;
      this.asked.value = false;
      if (grantId !== undefined && this.chosen.value) {
        this.putOff.value = [];
        this.watch(grantId);
      }
    });
  }

  /** Shows the offer again. */
  ask() {
    this.asked.value = true;
  }

  later() {
    batch(() => {
      this.putOff.value = this.playable.value.map(({ grantId }) => grantId);
      this.choose(undefined);
    });
  }

  /** Notes that the player has seen how a grant ended. */
  close(grantId: number) {
    batch(() => {
      this.watchOnly(this.watched.value.filter((id) => id !== grantId));
      this.choose(this.chosenId.value === grantId ? undefined : this.chosenId.value);
    });
  }

  countRound(grantId: number) {
    this.change(grantId, ({ played, left }) => ({ played: played + 1, left: Math.max(0, left - 1) }));
  }

  countWin(grantId: number, amount: number) {
    this.change(grantId, ({ win }) => ({ win: win + amount }));
  }

  private change(grantId: number, fields: (grant: FreeGrant) => Partial<FreeGrant>) {
    this.grants.value = this.grants.value.map((g) => (g.grantId === grantId ? { ...g, ...fields(g) } : g));
  }

  private watch(...grantIds: number[]) {
    this.watchOnly([...this.watched.value, ...grantIds]);
  }

  private watchOnly(grantIds: number[]) {
    this.watched.value = this.grants.value.map(({ grantId }) => grantId).filter((id) => grantIds.includes(id));
    this.remembered?.set(this.watched.value);
  }
}
