import { useEffect, useState } from "preact/hooks";
import type { NewKey } from "../../generated/admin";
import { useLoad } from "../api/load";
import type { Entries } from "../form/entries";
import { TextField } from "../form/fields";
import { Form } from "../form/form";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/parts";
import { Secret } from "../ui/secret";
import { Toast } from "../ui/toast";
import { logOut, useCurrentMember } from "./current";
import { Gate } from "./gate";
import { CodeField, PasswordField, proofIn } from "./proof";
import { postForCodes } from "./recovery";

/** Each read gives another key, so this stops at the first: coming back from the app must not change it. */
function FirstKey({ got }: { got: (key: NewKey) => void }) {
  const load = useLoad<NewKey>("/factor/new_key");
  useEffect(() => {
    if (load.data) {
      got(load.data);
    }
  }, [load.data]);
  return <Loaded load={load}>{() => <p class="empty loading">Loading…</p>}</Loaded>;
}

export function EnrolForm({ replacing, cancel }: { replacing?: boolean; cancel?: () => void }) {
  const [offered, setOffered] = useState<NewKey>();
  if (!offered) {
    return <FirstKey got={setOffered} />;
  }
  const { key, url, qr } = offered;
  const enrol = (entries: Entries) =>
    postForCodes("/factor", { ...proofIn(entries), key, firstCode: entries.text("firstCode") });
  return (
    <Form submit={replacing ? "Replace" : "Turn it on"} send={enrol} cancel={cancel}>
      <p>
        Scan this with an authenticator app, or type the key into one. On the phone itself,{" "}
        <a href={url}>open it in your app</a>.
      </p>
      <img class="qr" src={`data:image/png;base64,${qr}`} alt="The key as a QR code" width="232" height="232" />
      <Secret label="Key" value={key.replace(/.{4}(?!$)/g, "$& ")} />
      <TextField
        label="First code"
        name="firstCode"
        autocomplete="one-time-code"
        hint="The six digits that the app now shows for this key."
      />
      <PasswordField />
      {replacing && <CodeField label="Code from the old one" />}
      <small>This logs you out everywhere else.</small>
    </Form>
  );
}

export function MustEnrol({ name }: { name: string }) {
  useCurrentMember();
  return (
    <>
      <Gate title="Set up a second factor">
        <Notice tone="plain">
          A second factor is required of <strong>{name}</strong>. Set it up to go on, or{" "}
          <button type="button" class="link" onClick={logOut}>
            log out
          </button>
          .
        </Notice>
        <EnrolForm />
      </Gate>
      <Toast />
    </>
  );
}
