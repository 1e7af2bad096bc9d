import { batch, signal } from "@preact/signals";
import type { Award, Campaign, Receipt } from "../../generated/player";
import { Denied, Refused } from "../net/http";
import { newReqId } from "../net/reqid";
import { prefersReducedMotion } from "../stage/motion";
import { Campaigns } from "./campaigns";
import type { PromoHost } from "./host";
import { closedStatus, drawObstacle, type Obstacle, packObstacle } from "./obstacles";
import { type Order, PendingOrder } from "./pendingorder";

export const turnMs = 3200;

export type DrawRequest = Order | { action: "check_in"; campaignId: number };
export type Failure = Obstacle | "changed" | "forbidden" | "denied" | "failed";

export interface Outcome {
  request: DrawRequest;
  award?: Award;
  receipt?: Receipt;
  failure?: Failure;
}

/** What a player does in the lucky draw, one thing at a time. */
export class LuckyDraw {
  readonly campaigns: Campaigns;
  readonly doing = signal<DrawRequest | undefined>(undefined);
  /** What the platform gave, while the wheel turns to it. */
  readonly turningTo = signal<Award | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  /** An order whose outcome is unknown. No other is made until it has been answered. */
  readonly unanswered = signal<Order | undefined>(undefined);
  /** The campaigns from before a draw, so that neither the slices nor the lists change under a turning wheel. */
  private readonly beforeDraw = signal<Campaign[] | undefined>(undefined);
  private pendingOrder?: PendingOrder;

  constructor(private readonly host: PromoHost) {
    this.campaigns = new Campaigns(host);
  }

  get shown() {
    return this.beforeDraw.value ?? this.campaigns.list.answer.value;
  }

  get offered() {
    return !!this.shown?.length;
  }

  get canOrder() {
    return !this.doing.value && !this.unanswered.value;
  }

  refresh() {
    this.campaigns.list.refresh();
    if (this.host.online() && !this.doing.peek()) {
      this.unanswered.value = this.pending.order;
      if (this.pending.mayResend) {
        this.sendAgain();
      }
    }
  }

  checkIn(campaignId: number) {
    void this.perform({ action: "check_in", campaignId });
  }

  draw(campaignId: number) {
    void this.perform(this.pending.order ?? { action: "draw", campaignId, reqId: newReqId() });
  }

  buy(campaignId: number, sku: string) {
    void this.perform(this.pending.order ?? { action: "buy", campaignId, sku, reqId: newReqId() });
  }

  sendAgain() {
    const { order } = this.pending;
    if (order) {
      void this.perform(order);
    }
  }

  /** Made on first use, since its storage key needs the uid, which comes with the first connect. */
  private get pending() {
    this.pendingOrder ??= new PendingOrder(this.host.uid());
    return this.pendingOrder;
  }

  private async perform(request: DrawRequest) {
    if (this.doing.peek()) {
      return;
    }
    batch(() => {
      this.doing.value = request;
      this.outcome.value = undefined;
      this.beforeDraw.value = request.action === "draw" ? this.campaigns.list.answer.peek() : undefined;
    });
    let outcome: Outcome;
    try {
      outcome = await this.send(request);
      await Promise.all([this.campaigns.list.read(), outcome.award && this.turnTo(outcome.award, request)]);
    } catch (error) {
      if (error instanceof Refused) {
        await this.campaigns.list.read(); // The list shows the cause, which a refusal gives only in English.
      }
      outcome = { request, failure: this.explain(request, error) };
    }
    batch(() => {
      this.doing.value = this.turningTo.value = this.beforeDraw.value = undefined;
      this.unanswered.value = this.pending.order;
      this.outcome.value = outcome;
    });
  }

  private async send(request: DrawRequest): Promise<Outcome> {
    const [{ api }, { campaignId }] = [this.host, request];
    switch (request.action) {
      case "check_in":
        return { request, receipt: await api.checkIn(campaignId) };
      case "buy":
        return {
          request,
          receipt: await this.pending.send(request, () => api.buy(campaignId, request.sku, request.reqId)),
        };
      case "draw":
        return { request, award: await this.pending.send(request, () => api.draw(campaignId, request.reqId)) };
    }
  }

  /** A wheel of one slice has nothing to show, and one that was out of date may lack the award. */
  private async turnTo(award: Award, { campaignId }: DrawRequest) {
    this.campaigns.trackAward(award);
    const wheel = this.beforeDraw.peek()?.find((c) => c.campaignId === campaignId)?.wheel ?? [];
    const codes = wheel.filter((slice) => slice.weight > 0).map((slice) => slice.code);
    if (codes.length > 1 && codes.includes(award.code) && this.host.isOpen() && !prefersReducedMotion()) {
      this.turningTo.value = award;
      await new Promise((done) => setTimeout(done, turnMs));
    }
  }

  private explain(request: DrawRequest, error: unknown): Failure | undefined {
    if (error instanceof Denied) {
      return "denied";
    }
    if (!(error instanceof Refused)) {
      return request.action === "check_in" ? "failed" : undefined; // An order is shown as unanswered.
    }
    if (error.code === "forbidden") {
      return "forbidden";
    }
    const campaign = this.campaigns.find(request.campaignId);
    return (campaign ? obstacleTo(request, campaign) : "ended") ?? "changed";
  }
}

function obstacleTo(request: DrawRequest, campaign: Campaign) {
  if (request.action === "draw") {
    return drawObstacle(campaign);
  }
  return closedStatus(campaign) ?? (request.action === "buy" ? packObstacle(campaign, request.sku) : undefined);
}
