import { useState } from "preact/hooks";
import { Action } from "../../game/ui/Dialog";
import { useText } from "../text";
import type { Typed } from "./usecheck";

/** Takes what the player noted before they played. With both fields empty, a receipt is used if there is one. */
export function NotesForm({ action, send }: { action: string; send(typed: Typed | undefined): void }) {
  const text = useText();
  const [fields, setFields] = useState({ commitment: "", clientSeed: "" });
  const [refused, setRefused] = useState(false);
  const submit = () => {
    const [commitment, clientSeed] = [fields.commitment.trim() || undefined, fields.clientSeed.trim() || undefined];
    // The verifier takes zeros for no note.
    const bad = !!commitment && (!/^[\da-f]{64}$/i.test(commitment) || /^0+$/.test(commitment));
    setRefused(bad);
    if (!bad) {
      send(commitment || clientSeed ? { commitment, clientSeed } : undefined);
    }
  };
  const field = (name: keyof typeof fields, label: string, refusal?: string | false) => (
    <div class="field">
      <label for={name}>{label}</label>
      <input
        id={name}
        name={name}
        value={fields[name]}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-invalid={!!refusal}
        aria-describedby={`${name}-says`}
        onInput={(event) => setFields({ ...fields, [name]: event.currentTarget.value })}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit()}
      />
      <p id={`${name}-says`} class="refusal" role="status">
        {refusal}
      </p>
    </div>
  );
  return (
    <section>
      <h2>{text.notes}</h2>
      {field("commitment", text.notedCommitment, refused && text.badCommitment)}
      {field("clientSeed", text.notedClientSeed)}
      <Action label={action} onClick={submit} />
    </section>
  );
}
