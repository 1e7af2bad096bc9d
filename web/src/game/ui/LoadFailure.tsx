import { useWords } from "../text";
import { Action } from "./Dialog";

/** Says why a read over HTTP failed. Trying again is no use once the link has expired, though the game plays on. */
export function LoadFailure({ expired, says, retry }: { expired: boolean; says?: string; retry(): void }) {
  const words = useWords();
  return (
    <div class="trouble" role="alert">
      <p>{says ?? (expired ? words.linkExpired : words.loadFailed)}</p>
      {!expired && <Action label={words.tryAgain} quiet onClick={retry} />}
    </div>
  );
}
