import type { Cell, Paytable } from "../../generated/player";
import { sounds } from "../sound";
import type { Words } from "../text";
import type { Theme } from "../themes";
import { CellMaker } from "./cells";
import { animate, element, prefersReducedMotion, sparks } from "./motion";
import type { Pace } from "./pace";
import { type Block, type Face, includes, type Screen, showcase } from "./screen";

const drop = (rows: number) => ({ transform: `translateY(${rows * 100}%)` });
const popIn = [{ transform: "scale(0.2)", opacity: 0 }, { transform: "scale(1.2)", offset: 0.6 }, {}];

/** The reels. Animation is a sequence rather than a state, so these own their part of the DOM. */
export class Reels {
  readonly root = element("div", "reels");
  private readonly reels: HTMLElement[];
  private readonly rows: number;
  private readonly make: CellMaker;
  private readonly cells: HTMLElement[][] = []; // By column, then row.
  private readonly blocks: { block: Block; part: HTMLElement }[][] = []; // By their last column.

  constructor(
    private readonly paytable: Paytable,
    theme: Theme,
    words: Words,
    private readonly pace: Pace,
  ) {
    this.rows = paytable.grid.rows;
    this.make = new CellMaker(theme, words);
    this.reels = Array.from({ length: paytable.grid.cols }, () => element("div", "reel"));
    this.root.append(...this.reels);
    this.root.addEventListener("click", () => pace.hurry());
    this.show(showcase(paytable));
  }

  /** Covers stay hidden until `expand`. */
  private fill(col: number, { reels, blocks }: Screen): HTMLElement[] {
    const faces = reels[col] ?? [];
    const cells = faces.map((face, row) => {
      const cell = this.make.cell(face);
      const isPart = blocks.some((block) => within(block, [row, col]));
      cell.classList.toggle("part", isPart);
      return cell;
    });
    const own = blocks
      .filter(({ lastCol }) => lastCol === col)
      .map((block) => ({ block, part: this.make.block(block) }));
    [this.cells[col], this.blocks[col]] = [cells, own];
    this.reels[col]?.style.setProperty("--cells", String(faces.length));
    this.reels[col]?.replaceChildren(...this.spots(faces), ...cells, ...own.map(({ part }) => part));
    this.reels[col]?.classList.remove("spinning", "lingering", "respinning");
    return cells;
  }

  private spots(faces: Face[]) {
    return faces.flatMap(({ spot }, row) => (spot ? this.make.spot(spot, row) : []));
  }

  show(screen: Screen, covered = true) {
    this.highlight([]);
    for (const col of this.reels.keys()) {
      for (const cell of this.fill(col, screen)) {
        cell.classList.toggle("covered", covered && !!cell.dataset.cover);
      }
    }
  }

  get spinning() {
    return this.reels.some((reel) => reel.classList.contains("spinning"));
  }

  /**
   * What rolls past is a blur of all the symbols in their listed order. It has nothing to do with the draw.
   * Of the next screen, only what earlier ones have left there stays in sight.
   */
  spin(next?: Screen) {
    this.highlight([]);
    const { symbols } = this.paytable;
    this.reels.forEach((reel, col) => {
      if (reel.classList.contains("spinning")) {
        return;
      }
      reel.classList.add("spinning");
      this.keep(col, next?.reels[col] ?? []);
      const loop = Array.from({ length: this.rows * 2 }, (_, i) => symbols[(col * 2 + i) % symbols.length] ?? "");
      const blur = element("div", "blur", ...[...loop, ...loop].map((symbol) => this.make.cell({ symbol })));
      blur.ariaHidden = "true";
      if (!prefersReducedMotion()) {
        reel.append(blur);
      }
      void animate(blur, [drop(-0.5), drop(0)], { duration: this.rows * 110, iterations: Infinity });
    });
  }

  private keep(col: number, faces: Face[]) {
    for (const spot of this.reels[col]?.querySelectorAll(".spot") ?? []) {
      spot.remove();
    }
    this.reels[col]?.prepend(...this.spots(faces));
    this.cells[col] = (this.cells[col] ?? []).map((cell, row) => {
      const face = faces[row];
      const stays = face?.held ? this.make.cell(face) : cell;
      stays.classList.toggle("held", !!face?.held);
      cell.replaceWith(stays);
      return stays;
    });
  }

  /** Lights a reel and slows it down, until it stops. */
  linger(col: number) {
    const reel = this.reels[col];
    reel?.classList.add("lingering");
    for (const rolling of reel?.querySelector(".blur")?.getAnimations() ?? []) {
      rolling.updatePlaybackRate(0.4);
    }
  }

  /** Stops without a result, on what was there before. */
  halt() {
    for (const reel of this.reels) {
      reel.classList.remove("spinning", "lingering", "respinning");
      reel.querySelector(".blur")?.remove();
    }
  }

  /** The result slides in from above and pushes the last of the blur out, with a bounce. */
  async stop(col: number, screen: Screen) {
    const reel = this.reels[col];
    const tail = element("div", "blur", ...[...(reel?.querySelector(".blur")?.children ?? [])].slice(0, this.rows));
    const slide = (part: Element, from: number, to: number, bounce: number) =>
      animate(part, [drop(from), { ...drop(to + bounce), offset: 0.62 }, drop(to)], {
        duration: this.pace.scaled(340),
        easing: "ease-out",
      });
    sounds.reelStop();
    const cells = this.fill(col, screen);
    const landing = [
      ...cells.filter((cell) => !cell.matches(".held")).map((cell) => slide(cell, -cells.length, 0, 0.16)),
      ...(this.blocks[col] ?? []).map(({ block, part }) => slide(part, -this.rows / block.rows, 0, 0.16 / block.rows)),
    ];
    reel?.append(tail);
    await Promise.all([...landing, slide(tail, 0, 1, 0.16 / this.rows)]);
    tail.remove();
  }

  /** Lays the screen's covers over their cells. */
  async expand() {
    const covered = this.cells.flat().filter((cell) => cell.dataset.cover);
    const spread = [{ transform: "scaleY(0)", filter: "brightness(2.5)" }, {}];
    sounds.burst();
    await Promise.all(
      covered.map((cell, i) => {
        cell.classList.add("covered");
        const timing = { duration: this.pace.scaled(320), delay: this.pace.scaled((i * 300) / covered.length) };
        return animate(cell.querySelector(".cover") ?? cell, spread, { ...timing, easing: "ease-out" });
      }),
    );
  }

  /** Leaves only the cash that is held, and sets each other cell going by itself. */
  respin({ reels }: Screen) {
    this.show({ reels: reels.map((faces) => faces.map((face) => (face.held ? face : { symbol: "" }))), blocks: [] });
    for (const reel of this.reels) {
      reel.classList.add("respinning");
    }
  }

  async stopRespin(col: number, screen: Screen) {
    const landed = this.fill(col, screen).filter((cell) => cell.dataset.symbol && !cell.matches(".held"));
    (landed.length > 0 ? sounds.cash : sounds.reelStop)();
    for (const cell of landed) {
      sparks(cell, this.root);
    }
    await Promise.all(landed.map((cell) => animate(cell, popIn, { duration: this.pace.scaled(420) })));
  }

  /** Sends a copy of each of these cells' values to the middle, where their sum then shows. */
  async gather(cells: Cell[]) {
    const area = this.root.getBoundingClientRect();
    const values = cells.flatMap(([row, col]) => this.cells[col]?.[row]?.querySelector(":scope > .value") ?? []);
    sounds.cash();
    await Promise.all(
      values.map(async (value, i) => {
        const [from, copy] = [value.getBoundingClientRect(), element("b", "value flying", value.textContent ?? "")];
        const start = { left: `${from.x - area.x + from.width / 2}px`, top: `${from.y - area.y + from.height / 2}px` };
        this.root.append(copy);
        await animate(copy, [start, { ...start, scale: 1.5, offset: 0.35 }, { left: "50%", top: "50%" }], {
          duration: this.pace.scaled(650),
          delay: this.pace.scaled((i * 500) / values.length),
          easing: "ease-in",
        });
        copy.remove();
      }),
    );
  }

  highlight(cells: Cell[]) {
    this.root.classList.toggle("focused", cells.length > 0);
    this.cells.forEach((column, col) => {
      column.forEach((cell, row) => {
        cell.classList.toggle("winning", includes(cells, row, col));
      });
    });
    for (const { block, part } of this.blocks.flat()) {
      const wins = cells.some((cell) => within(block, cell));
      part.classList.toggle("winning", wins);
    }
  }

  /** Bursts the given cells, lets the rest fall, and fills the gaps from above, ending on the screen. */
  async cascade(gone: Cell[], screen: Screen, signal: AbortSignal) {
    sounds.burst();
    const bursting = this.cells.flatMap((column, col) => column.filter((_, row) => includes(gone, row, col)));
    const burst = [{ transform: "scale(1)" }, { transform: "scale(1.3)", filter: "brightness(2)", opacity: 0 }];
    for (const cell of bursting) {
      sparks(cell, this.root);
    }
    await Promise.all(
      bursting.map((cell) => animate(cell, burst, { duration: this.pace.scaled(260), fill: "forwards" })),
    );
    signal.throwIfAborted();
    this.highlight([]);
    await Promise.all(this.reels.map((_, col) => this.fall(col, gone, screen)));
  }

  private fall(col: number, gone: Cell[], screen: Screen) {
    const cells = this.fill(col, screen);
    const kept = [...cells.keys()].filter((row) => !includes(gone, row, col));
    const gap = cells.length - kept.length;
    const falls = cells.map((cell, row) => {
      const from = (kept[row - gap] ?? row - gap) - row;
      const frames = [{ ...drop(from), easing: "ease-in" }, { ...drop(0), offset: 0.7 }, drop(-0.06), drop(0)];
      return from < 0 && animate(cell, frames, { duration: this.pace.scaled(420), delay: this.pace.scaled(col * 45) });
    });
    return Promise.all(falls);
  }
}

const within = (block: Block, [row, col]: Cell) =>
  row >= block.row && row < block.row + block.rows && col >= block.firstCol && col <= block.lastCol;
