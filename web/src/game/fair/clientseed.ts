export const maxClientSeed = 64;

export const randomClientSeed = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Why the server would refuse a client seed. It follows CheckClientSeed in engine/fair. */
export function faultOfClientSeed(seed: string) {
  if (seed === "" || [...seed].length > maxClientSeed) {
    return "length";
  }
  if (/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(seed)) {
    return "unprintable";
  }
  return seed.trim() === seed ? undefined : "space";
}
