import { useEffect } from "preact/hooks";
import type { SpinLoop } from "../play/spinloop";
import { useWords } from "../text";
import { type Theme, themeOf } from "../themes";
import { Action, Dialog } from "./Dialog";
import { Picture } from "./Picture";
import { explain } from "./rules/explain";
import { Illustration } from "./rules/Figures";
import { splitAtPictures } from "./rules/section";

export function RulesSheet({ loop, openSeeds, close }: { loop: SpinLoop; openSeeds(): void; close(): void }) {
  // The game may have changed since the page was loaded.
  useEffect(() => void loop.reloadRules(), [loop]);
  const [rules, words] = [loop.rules.value, useWords()];
  const theme = themeOf(rules.paytable);
  return (
    <Dialog name="rules" kind="sheet" title={words.rules} onClose={close}>
      {explain(rules, loop.nextBet, words).map(({ id, title, says, figure }) => (
        <section class="rule" key={id}>
          <h3>{withPictures(title, theme)}</h3>
          <p>{withPictures(says.filter(Boolean).join(words.sentenceGap), theme)}</p>
          {figure && <Illustration {...{ figure, theme }} paylines={rules.paylines} />}
          {id === "fair" && (
            <div class="actions">
              <Action label={words.fair.open} quiet onClick={openSeeds} />
            </div>
          )}
        </section>
      ))}
    </Dialog>
  );
}

const withPictures = (text: string, theme: Theme) =>
  [...splitAtPictures(text).entries()].map(([i, part]) =>
    i % 2 === 0 ? part : <Picture key={i} theme={theme} symbol={part} />,
  );
