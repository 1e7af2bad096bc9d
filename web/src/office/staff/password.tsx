import { endLogin, post } from "../api/client";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { Form } from "../form/form";
import { go } from "../route";
import { Card, Page } from "../ui/parts";

async function changePassword(entries: Entries) {
  if (entries.exact("again") !== entries.exact("new")) {
    entries.refuse("again", "it differs from the first");
  }
  await post("/password", { old: entries.exact("old"), new: entries.exact("new") });
  endLogin("Your password is changed. Log in with the new one.");
  go("#/");
}

export const PasswordPage = () => (
  <Page title="Your password" about="Changing it logs you out everywhere, here too.">
    <div class="narrow">
      <Card>
        <Form submit="Change password" send={changePassword}>
          <TextField label="Old password" name="old" autocomplete="current-password" />
          <TextField label="New password" name="new" autocomplete="new-password" hint="At least 12 characters." />
          <TextField label="New password again" name="again" autocomplete="new-password" />
        </Form>
      </Card>
    </div>
  </Page>
);
