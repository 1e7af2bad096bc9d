/** Resolves when `start` says so, or rejects as soon as the signal aborts. */
export function until(signal: AbortSignal, start: (done: () => void) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    start(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    });
  });
}

export const pause = (ms: number, signal: AbortSignal) => until(signal, (done) => setTimeout(done, ms));
