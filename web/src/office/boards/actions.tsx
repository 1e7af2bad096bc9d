import type { BoardResult, EntrantFields } from "../../generated/admin";
import { post, url } from "../api/client";
import { Change } from "../form/change";
import { CheckField, TextField } from "../form/fields";

interface Props {
  result: BoardResult;
  who: EntrantFields;
}

export const Withdraw = ({ result, who }: Props) => (
  <Change
    label="Withdraw"
    needs="operator"
    danger
    title={`Withdraw the ${result.tier} result of ${who.merchant_uid}`}
    about={result.attemptId}
    submit="Withdraw the result"
    send={async ({ reason }) => {
      await post(url`/attempts/${result.attemptId}/withdraw`, { reason });
      return "The result is withdrawn.";
    }}
  >
    <p>
      It leaves every board that lists it, and the next best result takes its place. A reward that it earned stays. This
      cannot be undone.
    </p>
  </Change>
);

export const Annotate = ({ result, who }: Props) => (
  <Change
    label="Annotate"
    needs="operator"
    title={`Annotate the ${result.tier} result of ${who.merchant_uid}`}
    about={result.attemptId}
    submit="Publish the note"
    send={async ({ entries, reason }) => {
      const note = { text: entries.text("text"), withdrawsReplay: result.replay && entries.checked("withdrawsReplay") };
      await post(url`/attempts/${result.attemptId}/annotate`, { reason, ...note });
      return "The note is published.";
    }}
  >
    <TextField
      label="Note"
      name="text"
      maxLength={200}
      hint="Players see it beside the result. It changes no place, and cannot be taken back."
    />
    {result.replay && (
      <CheckField
        label="Withdraw the replay"
        name="withdrawsReplay"
        initial={false}
        hint="Players can no longer watch the winning round."
      />
    )}
  </Change>
);
