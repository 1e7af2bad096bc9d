import type { Bet, Price, Slip, SlipAnswer, SlipRefusal } from "../../generated/player";

/** Outcome 11 is of event 1, and 21 of event 2. */
export function price(outcomeId: number, odds: number, open = true): Price {
  const eventId = Math.floor(outcomeId / 10);
  return {
    outcomeId,
    eventId,
    odds,
    open,
    live: false,
    names: { event: `Event ${eventId}`, market: "Winner", outcome: `Side ${outcomeId}` },
  };
}

/** An accepted single of 20.00 at 3.00, but for the given fields. */
export function aBet(fields: Partial<Bet> = {}): Bet {
  const { outcomeId, eventId, names, odds } = price(11, 30_000);
  return {
    betId: 1,
    reqId: "r",
    placedAt: "2030-01-01T00:00:00Z",
    stake: 2000,
    currency: "USD",
    possibleReturn: 6000,
    maxReturn: 1_000_000,
    oddsChange: "higher",
    rulesVersion: 1,
    placement: "accepted",
    funds: "captured",
    settlement: "awaiting",
    version: 2,
    returned: 0,
    debt: 0,
    legs: [{ outcomeId, eventId, names, askedOdds: odds, odds, standing: "undecided" }],
    operations: [],
    ...fields,
  };
}

/** The platform's side of placing a bet, in memory. */
export class Bookmaker {
  /** Every slip that the page has sent, and the bets that they made. */
  readonly sent: Slip[] = [];
  readonly bets: Bet[] = [];
  /** What goes wrong with every slip, for as long as it is set. */
  fault?: "lose_slip" | "lose_answer" | Error;
  /** Each is used up by one new slip. */
  readonly refusals: SlipRefusal[] = [];
  private readonly answers = new Map<string, SlipAnswer>();

  place = async (slip: Slip): Promise<SlipAnswer> => {
    this.sent.push(slip);
    if (this.fault instanceof Error) {
      throw this.fault;
    }
    const answer = this.fault === "lose_slip" ? undefined : this.receive(slip);
    if (!answer || this.fault) {
      throw new TypeError("Failed to fetch");
    }
    return answer;
  };

  findBet = async (reqId: string) => this.bets.find((bet) => bet.reqId === reqId);

  receive({ reqId, stake }: Slip): SlipAnswer {
    let answer = this.answers.get(reqId);
    if (!answer) {
      const refusal = this.refusals.shift();
      answer = refusal ? { refusal } : { bet: aBet({ betId: this.bets.length + 1, reqId, stake }) };
      this.bets.push(...(answer.bet ? [answer.bet] : []));
    }
    if (answer.refusal?.reason !== "not_connected") {
      this.answers.set(reqId, answer);
    }
    return answer;
  }
}
