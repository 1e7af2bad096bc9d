import { isFramed, isWebLink, tellAnyParent } from "./frame";

/** A framed game cannot move the merchant's page, so it asks that page to take it away. */
export function returnToMerchant(returnUrl?: string) {
  if (isFramed()) {
    tellAnyParent("leave");
  } else if (returnUrl) {
    location.assign(returnUrl);
  } else {
    history.back();
  }
}

/** Each way leaves this page open. A browser allows the last two only in answer to a press. */
export function visitCashier(cashierUrl: string) {
  if (isFramed()) {
    tellAnyParent("cashier");
  } else if (isWebLink(cashierUrl)) {
    window.open(cashierUrl, "_blank", "noopener");
  } else {
    location.assign(cashierUrl);
  }
}
