import type { Words } from "../text";
import type { Theme } from "../themes";
import { element } from "./motion";
import type { Block, Face } from "./screen";

/** Makes the elements that stand on the reels. */
export class CellMaker {
  constructor(
    private readonly theme: Theme,
    private readonly words: Words,
  ) {}

  cell({ symbol, held, multiplier, factor, cash, cover }: Face) {
    const cell = element("div", "cell", ...this.picture(symbol), ...times(multiplier), ...times(factor, "on-wild"));
    cell.dataset.symbol = symbol;
    cell.classList.toggle("held", !!held);
    if (cash) {
      const amount = value("cash", this.words.shortMoney(cash));
      amount.title = this.words.money(cash);
      cell.append(amount);
    }
    if (cover) {
      cell.append(element("div", "cover", ...this.picture(cover.symbol), ...times(cover.factor, "on-wild")));
      cell.dataset.cover = cover.symbol;
      cell.classList.toggle("see-through", cover.seeThrough);
    }
    return cell;
  }

  /** It goes on its last reel, and reaches back over the others. Its cells speak for it. */
  block({ symbol, row, rows, firstCol, lastCol }: Block) {
    const block = element("div", "block", ...this.picture(symbol));
    block.ariaHidden = "true";
    return styled(block, { row, tall: rows, wide: lastCol - firstCol + 1 });
  }

  spot(entry: number, row: number) {
    return styled(element("div", "spot", ...times(entry > 1 ? entry : undefined)), { row });
  }

  private picture(symbol: string): HTMLElement[] {
    if (!symbol) {
      return [];
    }
    const [{ url, label }, alt] = [this.theme.art(symbol), this.words.symbol(this.theme.name, symbol)];
    const image = Object.assign(new Image(), { src: url, alt, draggable: false });
    return label ? [image, element("span", "cell-label", label)] : [image];
  }
}

function styled(part: HTMLElement, numbers: Record<string, number>) {
  for (const [name, number] of Object.entries(numbers)) {
    part.style.setProperty(`--${name}`, String(number));
  }
  return part;
}

const value = (kind: string, text: string) => styled(element("b", `value ${kind}`, text), { characters: text.length });
const times = (factor?: number, kind = "times") => (factor ? [value(kind, `×${factor}`)] : []);
