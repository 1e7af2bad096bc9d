import { computed, signal } from "@preact/signals";
import type { Language } from "./api";

/** What the visitor has picked. It is kept, so a game that leaves to this page finds the same player. */
interface Choices {
  players: string[];
  player: string;
  gameId: string;
  language: Language;
}

const storageKey = "slotd.sandbox";
const maxPlayers = 20;
const defaults: Choices = { players: ["alice", "bob"], player: "alice", gameId: "", language: "en" };

function loadChoices(): Choices {
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(storageKey) ?? "{}") };
  } catch {
    return defaults;
  }
}

export const choices = signal(loadChoices());
export const player = computed(() => choices.value.player);

export function choose(change: Partial<Choices>) {
  choices.value = { ...choices.value, ...change };
  try {
    localStorage.setItem(storageKey, JSON.stringify(choices.value));
  } catch {
    // Without storage, the choices last as long as the page.
  }
}

export function addPlayer(name: string) {
  const others = choices.value.players.filter((other) => other !== name);
  choose({ player: name, players: [...others, name].slice(-maxPlayers) });
}
