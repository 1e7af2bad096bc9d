import { useWords } from "../text";
import type { Theme } from "../themes";

export function Picture({ theme, symbol }: { theme: Theme; symbol: string }) {
  const [words, { url, label }] = [useWords(), theme.art(symbol)];
  return (
    <span class="picture">
      <img src={url} alt={words.symbol(theme.name, symbol)} />
      {label && <span class="cell-label">{label}</span>}
    </span>
  );
}
