import type { StaffRequest } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import type { Entries } from "../form/entries";
import { Field } from "../form/fields";
import { go } from "../route";

const maxFileBytes = 15 << 20;

/** The file's bytes as they are, since the approver compares their hash. */
async function base64(entries: Entries, name: string): Promise<string> {
  const file = entries.file(name);
  if (file.size > maxFileBytes) {
    entries.refuse(name, "the file is larger than 15 MiB");
  }
  const bytes = await file
    .arrayBuffer()
    .catch(() => entries.refuse(name, "the file has changed or gone; choose it again"));
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

export const UploadMath = () => (
  <Change
    label="Upload math"
    needs="operator"
    primary
    title="Upload math"
    submit="Upload"
    send={async ({ entries, reason, key }) => {
      const files = { paytable: await base64(entries, "paytable"), strips: await base64(entries, "strips") };
      const request = await post<StaffRequest>("/math", { reason, key, ...files });
      go(url`#/requests/${request.id}`);
      return "The math is uploaded.";
    }}
  >
    <p>
      The server checks and simulates it, and it goes live once an admin other than you approves. A new game id in the
      paytable makes a new game, which approving lists for every merchant unless the approver keeps it delisted.
    </p>
    {["paytable", "strips"].map((name) => (
      <Field key={name} label={`${name}.json`} name={name}>
        {(control) => <input {...control} type="file" required />}
      </Field>
    ))}
  </Change>
);
