import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";

export const PasswordField = () => <TextField label="Your password" name="password" autocomplete="current-password" />;

export const CodeField = ({ label }: { label: string }) => (
  <TextField
    label={label}
    name="code"
    autocomplete="one-time-code"
    hint="Six digits from your authenticator app, or a recovery code."
  />
);

/** The password in a form, and its code if it asks for one. */
export const proofIn = (entries: Entries) => ({
  password: entries.exact("password"),
  code: entries.has("code") ? entries.text("code") : undefined,
});
