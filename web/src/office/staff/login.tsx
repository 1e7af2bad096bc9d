import { useLayoutEffect } from "preact/hooks";
import type { Me } from "../../generated/admin";
import icon from "../../shared/icon.svg";
import { logoutReason, me, post } from "../api/client";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { Form } from "../form/form";
import { Notice } from "../ui/parts";

async function logIn(entries: Entries) {
  me.value = await post<Me>("/login", { name: entries.text("name"), password: entries.exact("password") });
}

export function LogIn() {
  // Any later, and it could take the focus from somebody who has reached the password.
  useLayoutEffect(() => {
    document.title = "Log in · slotd back office";
    document.querySelector("input")?.focus();
  }, []);
  return (
    <main class="gate">
      <div class="card">
        <h1 class="brand">
          <img src={icon} alt="" width="32" height="32" /> slotd <span>back office</span>
        </h1>
        {logoutReason.value && <Notice tone="plain">{logoutReason.value}</Notice>}
        <Form submit="Log in" send={logIn}>
          <TextField label="Name" name="name" autocomplete="username" />
          <TextField label="Password" name="password" autocomplete="current-password" />
        </Form>
        <small>Forgot your password? An admin can give you a new one.</small>
      </div>
    </main>
  );
}
