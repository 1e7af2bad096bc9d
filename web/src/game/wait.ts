/** Resolves when `start` says so, or rejects as soon as the signal aborts. */
export function until<T = void>(signal: AbortSignal, start: (done: (value: T) => void) => void): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    start((value) => {
      signal.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}

export const pause = (ms: number, signal: AbortSignal) => until(signal, (done) => setTimeout(done, ms));
