import type { Cell, Grid, Paytable } from "../../generated/player";
import { sounds } from "../sound";
import type { Theme } from "../themes";
import { animate, element, prefersReducedMotion, sparks } from "./motion";
import type { Pace } from "./pace";

const drop = (rows: number) => ({ transform: `translateY(${rows * 100}%)` });

/** The reels. Animation is a sequence rather than a state, so these own their part of the DOM. */
export class Reels {
  readonly root = element("div", "reels");
  private readonly reels: HTMLElement[];
  private readonly rows: number;
  private cells: HTMLElement[][] = []; // By column, then row.

  constructor(
    private readonly paytable: Paytable,
    private readonly theme: Theme,
    private readonly nameOf: (symbol: string) => string,
    private readonly pace: Pace,
  ) {
    this.rows = paytable.grid.rows;
    this.reels = Array.from({ length: paytable.grid.cols }, () => element("div", "reel"));
    this.root.append(...this.reels);
    this.root.addEventListener("click", () => pace.hurry());
    this.show(this.showcase());
  }

  /** What stands there before the first round. Neighbouring reels share no symbol, so it looks like no win, nor near one. */
  private showcase(): Grid {
    const { symbols, grid } = this.paytable;
    const ordinary = symbols.filter((symbol) => symbol !== "wild" && symbol !== "scatter");
    return Array.from({ length: grid.rows }, (_, row) =>
      Array.from({ length: grid.cols }, (_, col) => {
        const half = ordinary.filter((_, i) => i % 2 === col % 2);
        return half[(row + Math.floor(col / 2)) % half.length] ?? symbols[0] ?? "";
      }),
    );
  }

  private cell(symbol: string) {
    const { url, label } = this.theme.art(symbol);
    const cell = element(
      "div",
      "cell",
      Object.assign(new Image(), { src: url, alt: this.nameOf(symbol), draggable: false }),
    );
    if (label) {
      cell.append(element("span", "cell-label", label));
    }
    cell.dataset.symbol = symbol;
    return cell;
  }

  private fill(col: number, grid: Grid): HTMLElement[] {
    const cells = grid.map((row) => this.cell(row[col] ?? ""));
    this.cells[col] = cells;
    this.reels[col]?.replaceChildren(...cells);
    this.reels[col]?.classList.remove("spinning", "lingering");
    return cells;
  }

  show(grid: Grid) {
    this.highlight([]);
    for (const col of this.reels.keys()) {
      this.fill(col, grid);
    }
  }

  get spinning() {
    return this.reels.some((reel) => reel.classList.contains("spinning"));
  }

  /** What rolls past is a blur of all the symbols in their listed order. It has nothing to do with the draw. */
  spin() {
    this.highlight([]);
    const { symbols } = this.paytable;
    this.reels.forEach((reel, col) => {
      if (reel.classList.contains("spinning")) {
        return;
      }
      reel.classList.add("spinning");
      const loop = Array.from({ length: this.rows * 2 }, (_, i) => symbols[(col * 2 + i) % symbols.length] ?? "");
      const blur = element("div", "blur", ...[...loop, ...loop].map((symbol) => this.cell(symbol)));
      blur.ariaHidden = "true";
      if (!prefersReducedMotion()) {
        reel.append(blur);
      }
      void animate(blur, [drop(-0.5), drop(0)], { duration: this.rows * 110, iterations: Infinity });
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
      reel.classList.remove("spinning", "lingering");
      reel.querySelector(".blur")?.remove();
    }
  }

  /** The result slides in from above and pushes the last of the blur out, with a bounce. */
  async stop(col: number, grid: Grid) {
    const reel = this.reels[col];
    const tail = element("div", "blur", ...[...(reel?.querySelector(".blur")?.children ?? [])].slice(0, this.rows));
    const slide = (part: Element, from: number, to: number, bounce: number) =>
      animate(part, [drop(from), { ...drop(to + bounce), offset: 0.62 }, drop(to)], {
        duration: this.pace.scaled(340),
        easing: "ease-out",
      });
    sounds.reelStop();
    const landing = this.fill(col, grid).map((cell) => slide(cell, -this.rows, 0, 0.16));
    reel?.append(tail);
    await Promise.all([...landing, slide(tail, 0, 1, 0.16 / this.rows)]);
    tail.remove();
  }

  highlight(cells: Cell[]) {
    this.root.classList.toggle("focused", cells.length > 0);
    this.cells.forEach((column, col) => {
      column.forEach((cell, row) => {
        cell.classList.toggle("winning", includes(cells, row, col));
      });
    });
  }

  /** Bursts the given cells, lets the rest fall, and fills the gaps from above, ending on the grid. */
  async cascade(gone: Cell[], grid: Grid, signal: AbortSignal) {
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
    await Promise.all(this.reels.map((_, col) => this.fall(col, gone, grid)));
  }

  private fall(col: number, gone: Cell[], grid: Grid) {
    const kept = [...grid.keys()].filter((row) => !includes(gone, row, col));
    const gap = this.rows - kept.length;
    const falls = this.fill(col, grid).map((cell, row) => {
      const from = (kept[row - gap] ?? row - gap) - row;
      const frames = [{ ...drop(from), easing: "ease-in" }, { ...drop(0), offset: 0.7 }, drop(-0.06), drop(0)];
      return from < 0 && animate(cell, frames, { duration: this.pace.scaled(420), delay: this.pace.scaled(col * 45) });
    });
    return Promise.all(falls);
  }
}

const includes = (cells: Cell[], row: number, col: number) => cells.some(([r, c]) => r === row && c === col);
