package e2e

import (
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func newCampaignChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	return adminChange{
		path: "/campaigns", fields: object{"key": uniqueName("key"), "merchantId": c.ID, "plan": fixture.CampaignPlan(c.t, time.Now(), `"name": "Spring"`)},
		state:  c.stateOf(`SELECT COUNT(*) FROM campaign WHERE merchant_id = ?`, c.ID),
		action: luckydraw.ActionSaved, before: "null", after: `"name":"Spring"`,
	}
}

func pauseChange(c *casino, _ *operator) adminChange {
	id := c.world.casino(c.t).addCampaign("")
	return adminChange{
		path: fmt.Sprintf("/campaigns/%d/status", id), fields: object{"status": "paused"}, state: c.stateOf(`SELECT paused FROM campaign WHERE id = ?`, id),
		action: luckydraw.ActionStatusSet, before: `"status":"open"`, after: `"status":"paused"`,
	}
}

// unconfirmedGoods are the player's win in a campaign of its own. The merchant would now confirm them, but they are not due for minutes.
func (p *player) unconfirmedGoods() (luckydraw.CampaignID, luckydraw.AwardID) {
	p.t.Helper()
	token, campaign := p.token("fortune_ox"), p.addCampaign(always(luckydraw.Goods))
	p.SetFault(cluster.Say("{}"))
	defer p.SetFault(nil)
	p.post(token, "/draw", object{"campaignId": campaign, "reqId": "a"}).OK()
	award := testbed.Get[luckydraw.AwardID](p.t, p.world.DB, `SELECT id FROM draw_award WHERE campaign_id = ?`, campaign)
	eventually(p.t, "the goods wait their longest", func() bool {
		// Each time, since an attempt that is ending writes its own count back.
		p.exec(`UPDATE draw_award SET attempts = GREATEST(attempts, 100) WHERE id = ?`, award)
		return testbed.Get[bool](p.t, p.world.DB, `SELECT due_at > NOW() + INTERVAL 4 MINUTE FROM draw_award WHERE id = ?`, award)
	})
	return campaign, award
}

func awardChange(verb string, action auditlog.Action, outcome luckydraw.Progress) func(*casino, *operator) adminChange {
	return func(c *casino, _ *operator) adminChange {
		_, id := c.world.casino(c.t).player("ann", 0).unconfirmedGoods()
		return adminChange{
			path: fmt.Sprint("/awards/", id, verb), state: c.stateOf(`SELECT delivered_at IS NULL FROM draw_award WHERE id = ?`, id),
			action: action, before: `"status":"delayed"`, after: fmt.Sprintf(`"status":%q`, outcome),
		}
	}
}
