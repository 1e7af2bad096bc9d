import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PromotionName } from "../../promo/promotions";
import { useWords } from "../../text";
import { Dialog } from "../Dialog";
import { BoardsTab } from "./BoardsTab";
import { LuckyDrawTab } from "./draw/LuckyDrawTab";
import type { TabProps } from "./parts";
import { TournamentsTab } from "./TournamentsTab";

const tabs: Record<PromotionName, ComponentType<TabProps>> = {
  tournaments: TournamentsTab,
  boards: BoardsTab,
  luckyDraw: LuckyDrawTab,
};

/** A tab for each promotion that the merchant offers. */
export function PromoSheet({ first, ...props }: TabProps & { first: PromotionName }) {
  const [{ promo }, { promotions }] = [useWords(), props];
  const [tab, setTab] = useState(first);
  useEffect(() => promotions.watch(), [promotions]);
  // One that ends while it is on show keeps its tab, and says so there.
  const names = promotions.offered.includes(tab) ? promotions.offered : [tab, ...promotions.offered];
  const Tab = tabs[tab];
  return (
    <Dialog
      name="promotions"
      kind="sheet"
      title={names.length > 1 ? promo.title : promo.tabs[tab]}
      onClose={props.close}
    >
      {names.length > 1 && (
        <div class="tabs">
          {names.map((name) => (
            <button type="button" key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
              {promo.tabs[name]}
            </button>
          ))}
        </div>
      )}
      <Tab {...props} />
    </Dialog>
  );
}
