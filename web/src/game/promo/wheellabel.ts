// Where a slice's label goes, and how large it is. Lengths are in hundredths of the disc's radius.

const rim = 97;
const hub = 25;
const largest = { picture: 40, text: 13, room: 32 };
/** Smaller than these, nothing can be made out on a phone. */
const least = { picture: 10, text: 9.5 };

export interface LabelLayout {
  /** From the centre of the wheel. */
  distance: number;
  picture: number;
  /** The caption's font size, if there is room for it. */
  text?: number;
}

/** From turns, clockwise from the top. */
export const pointAt = (turns: number, distance: number): [x: number, y: number] => [
  distance * Math.sin(turns * 2 * Math.PI),
  -distance * Math.cos(turns * 2 * Math.PI),
];

/** In ems, roughly. A Chinese character is square. */
const widthOf = (caption: string) => [...caption].reduce((sum, c) => sum + (c >= "\u2e80" ? 1 : 0.62), 0);

/** A label stays upright however the wheel stands, so it must fit the largest circle within its slice. */
export function layOutLabel(share: number, caption: string): LabelLayout | undefined {
  const sine = Math.sin(Math.min(share, 0.5) * Math.PI);
  const room = Math.min((rim * sine) / (1 + sine), largest.room);
  const distance = Math.max(room / sine, (rim + hub) / 2);
  const text = Math.min((1.65 * room) / widthOf(caption), room / 2.2, largest.text);
  if (text >= least.text) {
    return { distance, picture: Math.min(1.7 * room - text, largest.picture), text };
  }
  const picture = Math.min(1.75 * room, largest.picture);
  return picture >= least.picture ? { distance, picture } : undefined;
}
