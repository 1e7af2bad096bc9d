import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { closeDialog } from "./dialog";
import { Notice } from "./parts";

export function ShownOnce({ children }: { children: ComponentChildren }) {
  return (
    <div class="form">
      <Notice tone="wait">Shown only now. Store it safely before you close this.</Notice>
      {children}
      <div class="buttons">
        <button type="button" class="primary" onClick={closeDialog}>
          I have stored it
        </button>
      </div>
    </div>
  );
}

export function Secret({ label, value }: { label: string; value: string }) {
  const state = useSignal("Copy");
  async function copy() {
    state.value = await navigator.clipboard.writeText(value).then(
      () => "Copied",
      () => "Copy it by hand",
    );
  }
  return (
    <div class="secret">
      <strong>{label}</strong>
      <code>{value}</code>
      {isSecureContext && (
        <button type="button" onClick={copy}>
          {state.value}
        </button>
      )}
    </div>
  );
}
