import { signal } from "@preact/signals";
import { StoredValue } from "./storage";

// Every sound is a few synthesised notes of a pentatonic scale, so there is nothing to download.

const remembered = new StoredValue<boolean>(() => localStorage, "slotd:muted");
export const muted = signal(remembered.get() ?? false);

export function toggleSound() {
  muted.value = !muted.value;
  remembered.set(muted.value);
}

let audio: AudioContext | undefined;

/** Browsers allow sound only after a gesture. */
export function allowSound() {
  audio ??= new AudioContext();
}

function tone(hertz: number, after: number, seconds: number, loudness: number, shape: OscillatorType = "triangle") {
  if (!audio || muted.value) {
    return;
  }
  const start = audio.currentTime + after;
  const oscillator = new OscillatorNode(audio, { type: shape, frequency: hertz });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

const scale = [0, 2, 4, 7, 9];
const note = (degree: number) => 392 * 2 ** (Math.floor(degree / 5) + (scale[degree % 5] ?? 0) / 12);

function melody(degrees: number[], gap: number, loudness: number) {
  degrees.forEach((degree, i) => {
    tone(note(degree), i * gap, 0.5, loudness);
    tone(note(degree) * 2, i * gap, 0.25, loudness / 3, "sine");
  });
}

export const sounds = {
  spin: () => melody([0, 2], 0.05, 0.04),
  reelStop: () => tone(110, 0, 0.12, 0.22, "sine"),
  /** Rises with each cascade. */
  win: (cascadeIndex: number) =>
    melody(
      [0, 2, 4].map((degree) => degree + 1 + Math.min(cascadeIndex, 5)),
      0.08,
      0.09,
    ),
  cash: () => melody([7, 10], 0.06, 0.07),
  burst: () => tone(740, 0, 0.09, 0.05, "square"),
  fanfare: () => melody([0, 2, 3, 5, 3, 5, 7, 8, 10], 0.11, 0.11),
};
