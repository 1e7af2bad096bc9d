import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Settings } from "../../generated/admin";
import { saves } from "../api/load";
import { differences } from "../log/diff";
import { Differences } from "../log/page";
import { SettingsForm } from "./settings";

/** The settings' form, which follows a colleague's change only until somebody has begun to fill it in. */
export function EditedSettings({ path, settings }: { path: string; settings: Settings }) {
  const begunFrom = useSignal<Settings["chosen"] | undefined>(undefined);
  const startAgain = () => {
    begunFrom.value = undefined;
  };
  const begin = () => {
    begunFrom.value ??= settings.chosen;
  };
  useLayoutEffect(startAgain, [saves.value]);
  const chosen = begunFrom.value ?? settings.chosen;
  const since = differences(chosen, settings.chosen);
  return (
    <>
      {since.length > 0 && (
        <div class="notice wait changed" role="status">
          These have changed since you began. Saving sends only what you change.
          <Differences all={since} />
          <button type="button" class="link" onClick={startAgain}>
            Make my changes to them
          </button>
        </div>
      )}
      <div onInputCapture={begin} onClickCapture={begin}>
        <SettingsForm key={JSON.stringify(chosen)} path={path} settings={{ ...settings, chosen }} />
      </div>
    </>
  );
}
