import type { Api } from "../net/api";
import type { Link } from "../net/link";
import { useWords } from "../text";

interface Props {
  api: Api;
  link: Link;
  of: { round: string } | { commitment: string };
  /** What it is, for a screen reader. */
  name: string;
}

/** Opens the verify page beside the game, which stays its opener so as to hand it a receipt. */
export function VerifyLink({ api, link, of, name }: Props) {
  const [{ fair, locale }, client] = [useWords(), link.clientId];
  const fragment = new URLSearchParams({ token: api.token, ...of, lang: locale, ...(client && { client }) });
  return (
    <a
      class="verify-link"
      href={`/verify#${fragment}`}
      // biome-ignore lint/security/noBlankTarget: The page is our own, and needs its opener.
      target="_blank"
      rel="opener"
      aria-label={fair.verifyIt(name)}
    >
      {fair.verify}
    </a>
  );
}
