import type { Slice } from "../../../../generated/player";
import { chance, sectorsOf, totalWeight } from "../../../promo/odds";
import { useWords } from "../../../text";
import { Icon } from "../../Icon";
import { AwardPicture } from "../AwardPicture";
import { worthOf } from "./parts";

/** Every award's chance in the player's next draw, and why one has none. */
export function Odds({ wheel }: { wheel: Slice[] }) {
  const words = useWords();
  const [{ draw }, total] = [words.promo, totalWeight(wheel)];
  return (
    <section>
      <h4 class="caption">{draw.odds}</h4>
      <ol class="rows odds">
        {sectorsOf(wheel).map(({ slice, number, colour }) => {
          const { code, name, weight, lock, soldOut } = slice;
          const locked = weight === 0 && !soldOut && lock;
          return (
            <li key={code} data-testid="odds" data-out={weight === 0}>
              <span class="swatch" data-colour={colour} aria-hidden="true">
                <AwardPicture kind={slice.kind} />
                <b class="slice-number">{locked ? <Icon name="lock" /> : number}</b>
              </span>
              <p>
                <bdi>{name}</bdi>
                <small>{worthOf(words, slice)}</small>
                {soldOut && <small class="why">{draw.soldOut}</small>}
                {locked && <small class="why">{draw.locks[locked.check](locked.atLeast, locked.have)}</small>}
              </p>
              <b>{chance(weight, total, words.locale)}</b>
            </li>
          );
        })}
      </ol>
      <p class="small-print">{draw.oddsRule}</p>
    </section>
  );
}
