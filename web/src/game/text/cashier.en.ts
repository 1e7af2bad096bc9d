type Screen = [title: string, body: string];

export const cashierEn = {
  deposit: "Deposit",
  check: "Check now",
  offer: ["Deposit to play", "Your balance is too low to bet. Deposit at the casino, and it comes in here."] as Screen,
  wait: ["Waiting for your deposit", "Deposit at the casino's cashier, and come back to this page."] as Screen,
  outcomes: {
    checking: "Asking the casino…",
    nothing: "No new deposit yet. Check again in a moment.",
    pending: "The casino is slow. Your deposit will follow.",
    failed: "That failed. Your money is safe. Check again in a minute.",
  },
  arrived: "Deposit received",
  repaid: "Of that, debt repaid",
};
