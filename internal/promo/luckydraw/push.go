package luckydraw

import (
	"context"

	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Push says that what a player would see of a campaign has changed, other than by their own request.
type Push struct {
	Campaign CampaignID `json:"campaignId"`
	// Award is one of theirs that has a new status.
	Award *Award `json:"award,omitzero"`
}

// Code implements protocol.Payload.
func (Push) Code() protocol.Code { return CodePush }

// Type implements protocol.FeaturePush.
func (Push) Type() string { return "lucky_draw" }

// revision is what must differ for there to be news for all: the odds on an open wheel must not go stale.
type revision struct {
	plan    string
	status  Status
	soldOut int
}

func (cs *Campaigns) announce(ctx context.Context, all []campaign) error {
	announced := map[CampaignID]revision{}
	for _, c := range all {
		stock, now := stockLevels{}, revision{plan: c.planUUID, status: c.statusAt(c.now)}
		if err := stock.read(ctx, cs.DB, c.id, awardShelf); err != nil {
			return err
		}
		for _, s := range stock {
			if s.left() == 0 {
				now.soldOut++
			}
		}
		if now == cs.announced[c.id] || cs.Notifier.NotifyAll(ctx, c.Merchant, c.Currency, Push{Campaign: c.id}) {
			announced[c.id] = now
		}
	}
	cs.announced = announced
	return nil
}
