/** A framed game cannot move the merchant's page, so it asks that page to take it away. */
export function returnToMerchant(returnUrl?: string) {
  if (window.parent !== window) {
    window.parent.postMessage({ type: "slotd:leave" }, "*");
  } else if (returnUrl) {
    location.assign(returnUrl);
  } else {
    history.back();
  }
}
