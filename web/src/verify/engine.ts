import wasmUrl from "../generated/verifier.wasm?url";
import "../generated/wasm_exec.js";
import type { Verifier } from "./check";

declare const slotdVerifier: Verifier;

let loading: Promise<Verifier> | undefined;

/** Starts web/verifier, once. It runs on this thread, since trusted types allow no worker. */
export function loadVerifier(): Promise<Verifier> {
  loading ??= start().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start() {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(wasmUrl), go.importObject);
  void go.run(instance); // It has set its global by the time that it first waits.
  return slotdVerifier;
}
