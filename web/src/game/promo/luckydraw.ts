import { batch, signal } from "@preact/signals";
import type { Award, Campaign, Receipt } from "../../generated/player";
import { Denied, Refused } from "../net/api";
import { newReqId } from "../net/reqid";
import { still } from "../stage/motion";
import { Campaigns } from "./campaigns";
import { closure, drawObstacle, type Obstacle, packObstacle } from "./obstacles";
import { type Order, Outbox } from "./outbox";
import type { Venue } from "./venue";

export const turnMs = 3200;

export type Deed = Order | { action: "check_in"; campaignId: number };
export type Failure = Obstacle | "changed" | "forbidden" | "denied" | "failed";

export interface Outcome {
  deed: Deed;
  award?: Award;
  receipt?: Receipt;
  failure?: Failure;
}

/** What a player does in the lucky draw, one thing at a time. */
export class LuckyDraw {
  readonly campaigns: Campaigns;
  readonly doing = signal<Deed | undefined>(undefined);
  /** What the platform gave, while the wheel turns to it. */
  readonly turningTo = signal<Award | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  /** An order whose outcome is unknown. No other is made until it has been answered. */
  readonly unanswered = signal<Order | undefined>(undefined);
  /** The campaigns from before a draw, so that neither the slices nor the lists change under a turning wheel. */
  private readonly held = signal<Campaign[] | undefined>(undefined);
  private ownOutbox?: Outbox;

  constructor(private readonly venue: Venue) {
    this.campaigns = new Campaigns(venue);
  }

  get shown() {
    return this.held.value ?? this.campaigns.list.answer.value;
  }

  get offered() {
    return !!this.shown?.length;
  }

  get canOrder() {
    return !this.doing.value && !this.unanswered.value;
  }

  refresh() {
    this.campaigns.list.refresh();
    if (this.venue.online() && !this.doing.peek()) {
      this.unanswered.value = this.outbox.order;
      if (this.outbox.expected) {
        this.sendAgain();
      }
    }
  }

  checkIn(campaignId: number) {
    void this.perform({ action: "check_in", campaignId });
  }

  draw(campaignId: number) {
    void this.perform(this.outbox.order ?? { action: "draw", campaignId, reqId: newReqId() });
  }

  buy(campaignId: number, sku: string) {
    void this.perform(this.outbox.order ?? { action: "buy", campaignId, sku, reqId: newReqId() });
  }

  sendAgain() {
    const { order } = this.outbox;
    if (order) {
      void this.perform(order);
    }
  }

  /** Whose it is, is known only once the player has connected. */
  private get outbox() {
    this.ownOutbox ??= new Outbox(this.venue.uid());
    return this.ownOutbox;
  }

  private async perform(deed: Deed) {
    if (this.doing.peek()) {
      return;
    }
    batch(() => {
      this.doing.value = deed;
      this.outcome.value = undefined;
      this.held.value = deed.action === "draw" ? this.campaigns.list.answer.peek() : undefined;
    });
    let outcome: Outcome;
    try {
      outcome = await this.send(deed);
      await Promise.all([this.campaigns.list.read(), outcome.award && this.turnTo(outcome.award, deed)]);
    } catch (error) {
      if (error instanceof Refused) {
        await this.campaigns.list.read(); // It has the cause, which a refusal gives only in English.
      }
      outcome = { deed, failure: this.explain(deed, error) };
    }
    batch(() => {
      this.doing.value = this.turningTo.value = this.held.value = undefined;
      this.unanswered.value = this.outbox.order;
      this.outcome.value = outcome;
    });
  }

  private async send(deed: Deed): Promise<Outcome> {
    const [{ api }, { campaignId }] = [this.venue, deed];
    switch (deed.action) {
      case "check_in":
        return { deed, receipt: await api.checkIn(campaignId) };
      case "buy":
        return { deed, receipt: await this.outbox.send(deed, () => api.buy(campaignId, deed.sku, deed.reqId)) };
      case "draw":
        return { deed, award: await this.outbox.send(deed, () => api.draw(campaignId, deed.reqId)) };
    }
  }

  /** A wheel of one slice has nothing to show, and one that was out of date may lack the award. */
  private async turnTo(award: Award, { campaignId }: Deed) {
    this.campaigns.note(award);
    const wheel = this.held.peek()?.find((c) => c.campaignId === campaignId)?.wheel ?? [];
    const codes = wheel.filter((slice) => slice.weight > 0).map((slice) => slice.code);
    if (codes.length > 1 && codes.includes(award.code) && this.venue.watched() && !still()) {
      this.turningTo.value = award;
      await new Promise((done) => setTimeout(done, turnMs));
    }
  }

  private explain(deed: Deed, error: unknown): Failure | undefined {
    if (error instanceof Denied) {
      return "denied";
    }
    if (!(error instanceof Refused)) {
      return deed.action === "check_in" ? "failed" : undefined; // An order is shown as unanswered.
    }
    if (error.code === "forbidden") {
      return "forbidden";
    }
    const campaign = this.campaigns.find(deed.campaignId);
    return (campaign ? obstacleTo(deed, campaign) : "ended") ?? "changed";
  }
}

function obstacleTo(deed: Deed, campaign: Campaign) {
  if (deed.action === "draw") {
    return drawObstacle(campaign);
  }
  return closure(campaign) ?? (deed.action === "buy" ? packObstacle(campaign, deed.sku) : undefined);
}
