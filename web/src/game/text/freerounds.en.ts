const count = (n: number) => (n === 1 ? "1 free round" : `${n} free rounds`);

/** Free rounds are given to a player. What a round can win is always called free spins. */
export const freeRoundsEn = {
  title: "Free rounds",
  one: "Free round",
  count,
  offer: (n: number, begun: boolean) => `You have ${count(n)}${begun ? " left" : ""}`,
  terms: (bet: string) =>
    `Each plays at a bet of ${bet} and costs you nothing. Its wins go to your balance. It cannot win a jackpot, and does not count in promotions.`,
  until: (time: string) => `Play them by ${time}.`,
  playNow: "Play now",
  later: "Later",
  left: (n: number) => `${n} left`,
  bet: "Free bet",
  spin: "Play a free round",
  press: "Press spin for a free round",
  ended: {
    completed: "Your free rounds are over",
    cancelled: "Your free rounds were cancelled",
    expired: "Your free rounds have expired",
    unavailable: "Your free rounds cannot be played here now",
  },
  played: "Rounds played",
  totalWin: "Total win",
  paidFromNow: (bet: string) => `From now on, each round costs your bet of ${bet}.`,
  anteFromNow: (price: string) => `The ante is on, so from now on each round costs ${price}.`,
};
