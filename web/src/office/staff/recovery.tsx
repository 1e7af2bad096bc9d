import { signal } from "@preact/signals";
import type { RecoveryCodes } from "../../generated/admin";
import { me, post } from "../api/client";
import { isUnclear } from "../form/refusal";
import { go } from "../route";
import { Notice } from "../ui/parts";
import { Secret } from "../ui/secret";
import { useCurrentMember } from "./current";
import { Gate } from "./gate";

/** Recovery codes that their owner has yet to store. They are kept apart from any page, so no refresh takes them away. */
export const freshCodes = signal<{ name?: string; codes: string[] }>();

/** The member for whom codes may have been made, in an answer that never came. */
export const codesUnseenBy = signal<string>();

/** Makes a call that answers with new recovery codes, and has them shown. */
export async function postForCodes(path: string, body: object) {
  const name = me.peek()?.name;
  try {
    freshCodes.value = { name, codes: (await post<RecoveryCodes>(path, body)).recoveryCodes };
    codesUnseenBy.value = undefined;
  } catch (error) {
    if (isUnclear(error)) {
      codesUnseenBy.value = name;
      go("#/factor");
    }
    throw error;
  }
}

export function StoreCodes({ codes }: { codes: string[] }) {
  useCurrentMember();
  return (
    <Gate title="Your recovery codes">
      <p>Your second factor is on. If you lose your phone, each of these logs you in once, with your password.</p>
      <Notice tone="wait">Shown only now. Store them away from your phone. Any earlier ones no longer work.</Notice>
      <div class="recovery">
        <Secret label="Recovery codes" value={codes.join("\n")} />
      </div>
      <button
        type="button"
        class="primary"
        onClick={() => {
          freshCodes.value = undefined;
        }}
      >
        I have stored them
      </button>
    </Gate>
  );
}
