import type { Tournament } from "../../generated/admin";
import { words } from "../format";
import { Badge, type Tone } from "../ui/parts";

const tones: Record<Tournament["status"], Tone> = {
  scheduled: "plain",
  running: "good",
  closing: "wait",
  settled: "plain",
  cancelled: "bad",
};

export const TournamentStatus = ({ status }: Pick<Tournament, "status">) => (
  <Badge tone={tones[status]}>{words(status)}</Badge>
);

export const isOver = ({ status }: Tournament) => status === "settled" || status === "cancelled";
