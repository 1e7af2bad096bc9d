import type { Transfer } from "../../generated/admin";
import { money } from "../money";
import { Badge, type Tone } from "../ui/parts";

export const kinds: Record<Transfer["kind"], string> = {
  deposit: "Deposit",
  cashout: "Cash-out",
  rebate: "Rebate",
  bet: "Bet",
  win: "Win",
  rollback: "Rollback",
  refund: "Refund",
};

export const kindOf = (t: Pick<Transfer, "kind" | "topUp" | "forward">) =>
  t.topUp ? "Top-up" : t.forward ? "Forwarded cash-out" : kinds[t.kind];

const states: Record<Transfer["status"], [Tone, string]> = {
  new: ["plain", "Not sent yet"],
  sent: ["wait", "Outcome unknown"],
  rejected: ["bad", "Rejected, still owed"],
  done: ["good", "Done"],
  failed: ["plain", "Failed"],
  rolled_back: ["plain", "Rolled back"],
};

export function TransferStatus({ kind, status, disputed }: Pick<Transfer, "kind" | "status"> & { disputed?: boolean }) {
  const [tone, text] = disputed ? (["bad", "Disputed"] as const) : states[status];
  return <Badge tone={tone}>{kind === "bet" && status === "failed" ? "Refused" : text}</Badge>;
}

export const isFinished = ({ status }: Pick<Transfer, "status">) =>
  status === "done" || status === "failed" || status === "rolled_back";

/** The platform learns a deposit's amount only from the merchant's answer. */
export const amountOf = (t: Pick<Transfer, "kind" | "status" | "amount" | "currency">) =>
  t.kind === "deposit" && !isFinished(t) ? "Not known" : money(t.amount, t.currency);
