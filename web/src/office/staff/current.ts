import { useEffect } from "preact/hooks";
import type { Me } from "../../generated/admin";
import { endLogin, explain, me, post } from "../api/client";
import { useLoad } from "../api/load";
import { announce } from "../ui/toast";

/** Follows a change of the member's role or second factor, and a log-in as somebody else in another tab. */
export function useCurrentMember() {
  const now = useLoad<Me>("/me").data;
  useEffect(() => {
    const before = me.peek();
    if (now && before && JSON.stringify(now) !== JSON.stringify(before)) {
      me.value = now;
      if (now.name !== before.name) {
        announce(`You are now logged in as ${now.name}.`);
      } else if (now.role !== before.role) {
        announce(`Your role is now ${now.role}.`);
      }
    }
  }, [now]);
}

export const logOut = () =>
  post("/logout", {}).then(
    () => endLogin(""),
    (error) => announce(`You are still logged in. ${explain(error)}`),
  );
