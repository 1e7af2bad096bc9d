/** `crypto.randomUUID` is missing from a page that is served without TLS. */
export const newReqId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
