import type { Game } from "../../generated/admin";
import { useLoad } from "../api/load";
import { CheckField } from "../form/fields";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/parts";

/** Warns that math is that of a game which does not exist yet. In the approver's form it offers a way round. */
export const NewGameNotice = ({ id, inForm }: { id: string; inForm?: boolean }) => (
  <Loaded load={useLoad<Game[]>("/games")}>
    {(games) =>
      !games.some(({ gameId }) => gameId === id) && (
        <>
          <Notice tone="wait">
            {id} is a new game. Approving lists it for every merchant at once, with default settings, unless the
            approver keeps it delisted.
          </Notice>
          {inForm && (
            <CheckField
              name="delisted"
              value="delisted"
              initial={false}
              label="Keep it delisted"
              hint="No merchant sees it until an admin lists it, so that its settings can be made first."
            />
          )}
        </>
      )
    }
  </Loaded>
);
