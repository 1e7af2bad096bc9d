import type { DemoStart } from "../generated/player";
import { Denied, Http } from "./net/http";

const fragment = () => new URLSearchParams(location.hash.slice(1));

class DemoLink extends Http {
  start = (lang: string) => this.post<DemoStart>("/demo", { lang });
}

/** The token to play with. A demo link has none at first: its demo is started, and the address then keeps the token for a reload. */
export async function tokenFromAddress(): Promise<string> {
  const address = fragment();
  const [token, link] = [address.get("token"), address.get("demo")];
  if (token !== null || link === null) {
    return token ?? "";
  }
  const started = await new DemoLink(link).start(address.get("lang") ?? "");
  address.set("token", started.token);
  history.replaceState(null, "", `#${address}`);
  return started.token;
}

/** Loads the page again with a new demo. The link is preferred to the last demo's token, since only that expires. */
export function startDemoAgain(lang = fragment().get("lang") ?? "") {
  const address = fragment();
  location.replace(`#${new URLSearchParams({ demo: address.get("demo") ?? address.get("token") ?? "", lang })}`);
}

export const isEndedDemo = (error: unknown) => error instanceof Denied && error.message === "this demo has ended";
