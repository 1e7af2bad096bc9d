import { computed, signal } from "@preact/signals";
import { dollars, moneyFormat } from "../shared/money";
import { type Account, api, type Conduct, explain, type Health, type Setup, type State, type Transfer } from "./api";
import { player } from "./choices";

/** The chosen player's money, as both sides have it. */
export interface Books extends State {
  account: Account;
}

const pollMs = 500;
const pollAfterFailureMs = 2000;
const startingBalance = 100_000;

export const setup = signal<Setup>();
export const books = signal<Books>();
/** Why the books are stale, or "". */
export const outage = signal("");
export const money = computed(() => moneyFormat(setup.value ?? dollars, "en"));

const openings = new Map<string, Promise<void>>();
let latestRead = 0;

/** Makes sure that the merchant knows a player. Callers share one opening, so the starting money comes once. */
export function openAccount(name: string): Promise<void> {
  const opening =
    openings.get(name) ??
    fundIfNew(name).catch((error: unknown) => {
      openings.delete(name);
      throw error;
    });
  openings.set(name, opening);
  return opening;
}

async function fundIfNew(name: string) {
  await api.topUp(name, 0);
  const account = await api.account(name);
  if (account.balance === 0 && account.transfers.length === 0) {
    await api.topUp(name, startingBalance);
  }
}

async function read(name: string): Promise<Books> {
  setup.value ??= await api.setup();
  await openAccount(name);
  const [state, account] = await Promise.all([api.state(name), api.account(name)]);
  return { ...state, account };
}

/** Reads the books again. Only the latest read counts, as an earlier one may be of another player. */
async function refresh(name = player.value) {
  const thisRead = ++latestRead;
  try {
    const fresh = await read(name);
    if (thisRead !== latestRead) return;
    books.value = fresh;
    outage.value = "";
  } catch (error) {
    if (thisRead !== latestRead) return;
    openings.delete(name); // The sandbox may come back with an empty database.
    outage.value = explain("read the balances", error);
  }
}

/** Keeps the books fresh while the page can be seen. */
export async function watchBooks() {
  player.subscribe((name) => {
    books.value = undefined;
    void refresh(name);
  });
  for (;;) {
    await new Promise((wake) => setTimeout(wake, outage.value ? pollAfterFailureMs : pollMs));
    if (!document.hidden) await refresh();
  }
}

export async function topUp(amount: number) {
  await api.topUp(player.value, amount);
  await refresh();
}

export async function setHealth(health: Health) {
  await api.setHealth(health);
  await refresh();
}

export async function setConduct(conduct: Conduct) {
  await api.setConduct(conduct);
  await refresh();
}

/** What the merchant has booked for a transfer. It can know before the platform does. */
export function bookedAmount(account: Account, transfer: Transfer): number | undefined {
  return account.transfers.find((booked) => booked.req_id === transfer.id && booked.status === "done")?.amount;
}

export const isUnfinished = (transfer: Transfer) => transfer.nextTryInSeconds !== null;
export const isStuck = (transfer: Transfer) => isUnfinished(transfer) && transfer.attempts > 0;
