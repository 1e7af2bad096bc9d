// Go's loader, which `make verifier` copies into src/generated. It sets the global Go.
declare module "*/wasm_exec.js";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
