import type { Who } from "../api/promotions";
import { PlayerLink } from "../ui/links";

export const Entrant = ({ who }: { who: Who }) => (
  <>
    <PlayerLink uid={who.uid} name={who.merchant_uid} />
    <small>
      shown as <bdi>{who.name}</bdi>
    </small>
  </>
);
