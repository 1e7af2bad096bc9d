import { signal } from "@preact/signals";
import type { Me, ProviderPage } from "../../generated/admin";
import { explain, me, post } from "../api/client";

const placeKey = "slotd.office.signOnFrom";

/** True while the server checks what the provider sent back. */
export const signingOn = signal(false);
export const signOnProblem = signal("");

export async function beginSignOn() {
  signOnProblem.value = "";
  const { url } = await post<ProviderPage>("/login/sso/begin", {});
  sessionStorage.setItem(placeKey, location.hash);
  location.assign(url);
}

/** Does nothing unless the provider has just sent the browser back. */
export async function finishSignOn() {
  const query = new URLSearchParams(location.search);
  if (!query.has("state")) {
    return;
  }
  // So that neither a reload nor the history has the code.
  history.replaceState(null, "", location.pathname + (sessionStorage.getItem(placeKey) ?? ""));
  dispatchEvent(new HashChangeEvent("hashchange"));
  me.value = null;
  signingOn.value = true;
  try {
    const [state, code, error] = ["state", "code", "error"].map((name) => query.get(name) ?? "");
    me.value = await post<Me>("/login/sso/finish", { state, code, error });
  } catch (error) {
    signOnProblem.value = explain(error);
  } finally {
    signingOn.value = false;
  }
}
