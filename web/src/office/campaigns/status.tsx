import type { Campaign, Delivery } from "../../generated/admin";
import { words } from "../format";
import { Badge, type Tone } from "../ui/parts";

type Status = Campaign["status"] | Delivery["status"];

const tones: Record<Status, Tone> = {
  scheduled: "plain",
  open: "good",
  paused: "wait",
  ended: "plain",
  pending: "plain",
  delayed: "wait",
  delivered: "good",
};

/** Of a campaign, or of an award. */
export const StatusBadge = ({ status }: { status: Status }) => <Badge tone={tones[status]}>{words(status)}</Badge>;
