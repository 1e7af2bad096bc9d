import { useEffect, useMemo } from "preact/hooks";
import { Copyable } from "../../game/ui/Copyable";
import { commandFor } from "../check";
import { useText } from "../text";
import type { Checked } from "./usecheck";

/** The very files that were checked, and the command that checks them again. */
export function Downloads({ checked: { records, evidence, notes } }: { checked: Checked }) {
  const text = useText();
  return (
    <section>
      <h2>{text.offline}</h2>
      <p>{text.offlineBody}</p>
      <div class="downloads">
        {[...records, evidence.paytable, evidence.strips].map((file) => (
          <Download key={file.name} file={file} />
        ))}
      </div>
      <dl>
        <Copyable name="command" label={text.command} value={commandFor(records, notes)} />
      </dl>
    </section>
  );
}

function Download({ file }: { file: File }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([file], { type: "application/json" })), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <a class="verify-link" href={url} download={file.name}>
      {file.name}
    </a>
  );
}
