import { useEffect } from "preact/hooks";
import type { SpinLoop } from "../../play/spinloop";
import type { Promotions } from "../../promo/promotions";
import { useWords } from "../../text";
import { IconButton } from "../Icon";
import { AwardPicture } from "./AwardPicture";
import { OccasionName } from "./parts";

const inView = () => !document.hidden && !document.querySelector("dialog[open]");

/**
 * Tells the player of prizes, between rounds. It is no dialog, so it neither holds up play nor takes a press that was
 * meant for Spin. The live region is always there, since a newly added one is often not spoken.
 */
export function PrizeNews({ promotions: { prizes, withheld }, loop }: { promotions: Promotions; loop: SpinLoop }) {
  const [words, news] = [useWords(), prizes.news.value];
  const shown = news.length > 0 && !withheld && loop.waitingFor.value === "bet";
  useEffect(() => (shown ? prizes.watch(inView) : undefined), [prizes, shown]);
  return (
    <div role="status">
      {shown && (
        <section class="prize-news" aria-label={words.promo.prizes}>
          <header>
            <AwardPicture kind="trophy" />
            <h2>{words.promo.youWon(news.length)}</h2>
            <IconButton icon="close" label={words.promo.dismissPrizes} onClick={() => prizes.dismiss()} />
          </header>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long list */}
          <ul tabIndex={0}>
            {news.map(({ prizeId, subject, promotion, amount, at }) => (
              <li key={prizeId} data-testid="prize">
                <p>
                  <OccasionName occasion={promotion} />
                  <small>
                    {words.subjects[subject]} · {words.promo.paidAt(words.time(at))}
                  </small>
                </p>
                <b>{words.signed(amount)}</b>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
