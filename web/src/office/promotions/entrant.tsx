import type { EntrantFields } from "../../generated/admin";
import { PlayerLink } from "../ui/links";

export const Entrant = ({ who }: { who: EntrantFields }) => (
  <>
    <PlayerLink uid={who.uid} name={who.merchant_uid} />
    <small>
      shown as <bdi>{who.name}</bdi>
    </small>
  </>
);
