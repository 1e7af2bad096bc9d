import { computed, signal } from "@preact/signals";
import { dollars, moneyFormat } from "../shared/money";
import {
  type Account,
  api,
  type Bar,
  type Booking,
  type Conduct,
  explain,
  type Health,
  type Lobby,
  type Setup,
  type State,
  type Transfer,
  type WalletKind,
} from "./api";
import { player } from "./choices";

/** The chosen player's money, as both sides have it. */
export interface Books extends State {
  account: Account;
}

const pollMs = 500;
const pollAfterFailureMs = 2000;
/** How often the games are read again, for their jackpots. */
const lobbyLastsMs = 2000;
/** These are in smallest bets, so that they suit any currency. */
const [startingBets, topUpBets] = [5000, [50, 500, 5000]];

export const setup = signal<Setup>();
/** The games in the chosen player's currency. */
export const lobby = signal<Lobby>();
export const books = signal<Books>();
/** Why the books are stale, or "". */
export const outage = signal("");
/** Whether the player's money stays with the merchant: in the game that is open, or else in the next. */
export const seamless = computed(() => (books.value?.sessionKind ?? books.value?.walletKind) === "seamless");
export const money = computed(() => moneyFormat(lobby.value ?? dollars, "en"));
export const topUps = computed(() => topUpBets.map((bets) => bets * smallestBet(lobby.value)));

const smallestBet = (of?: Lobby) => of?.games[0]?.betLevels?.[0] ?? 20;

const openings = new Map<string, Promise<void>>();
let latestRead = 0;
let lobbyReadAt = -Infinity;

/** Makes sure that the merchant knows a player. Callers share one opening, so the starting money comes once. */
export async function openAccount(name: string, currency?: string): Promise<void> {
  if (currency) await api.topUp(name, 0, currency); // It is refused if the name is taken in another.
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
    await api.topUp(name, startingBets * smallestBet(await api.lobby(account.currency)));
  }
}

/** The books do not depend on the platform's being up, once it has listed the games. */
async function readLobby(currency: string): Promise<Lobby> {
  const known = lobby.value;
  if (known?.currency !== currency) return api.lobby(currency);
  if (performance.now() - lobbyReadAt < lobbyLastsMs) return known;
  lobbyReadAt = performance.now();
  return api.lobby(currency).catch(() => known);
}

async function read(name: string): Promise<[Books, Lobby]> {
  setup.value ??= await api.setup();
  await openAccount(name);
  // In this order, so that a transfer which shows as done is in the merchant's balance.
  const state = await api.state(name);
  const account = await api.account(name);
  return [{ ...state, account }, await readLobby(account.currency)];
}

/** Reads the books again. Only the latest read counts, as an earlier one may be of another player. */
async function refresh(name = player.value) {
  const thisRead = ++latestRead;
  try {
    const fresh = await read(name);
    if (thisRead !== latestRead) return;
    [books.value, lobby.value] = fresh;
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

export async function setWalletKind(kind: WalletKind) {
  await api.setWalletKind(kind);
  await refresh();
}

export async function setProvablyFair(on: boolean) {
  await api.setProvablyFair(on);
  await refresh();
}

export async function setBar(reason: Bar | "") {
  await api.bar(player.value, reason);
  await refresh();
}

export async function setConduct(conduct: Conduct) {
  await api.setConduct(conduct);
  await refresh();
}

/** What the merchant has booked for a transfer. It can know before the platform does. */
export function bookingOf(account: Account, transfer: Transfer): Booking | undefined {
  return account.transfers.find((booked) => booked.req_id === transfer.id && booked.status === "done");
}

export const isUnfinished = (transfer: Transfer) => transfer.nextTryInSeconds !== null;
export const isStuck = (transfer: Transfer) => isUnfinished(transfer) && transfer.attempts > 0;
