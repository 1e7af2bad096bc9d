package chaos

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const awardArrivesOnce = "seen_award_arrives_once"

//go:embed campaign.json
var campaignPlan []byte

// winnings is what a bot has been told by the lucky draw.
type winnings struct {
	money                money.Amount
	points, draws, goods int64
}

func (p *promoDriver) offerCampaign(ctx context.Context, m *faultyMerchant) error {
	plan, err := wire.DecodeExact[luckydraw.Plan](campaignPlan)
	if err != nil {
		return err
	}
	plan.EndsAt = time.Now().AddDate(0, 1, 0)
	// Not through the operator: goods would need a second one.
	return p.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		p.campaigns[m.ID], err = luckydraw.Save(ctx, tx, auditlog.CommandLine("chaos"), luckydraw.Draft{Merchant: m.ID, Plan: plan})
		return err
	})
}

// draw has a bot earn, buy or draw, and ask again until it knows what came of that.
func (p *promoDriver) draw(ctx context.Context, bot *player, n int) {
	fields := fmt.Sprintf(`"campaignId": %d, "reqId": "%d", "sku": "pair"`, p.campaigns[bot.merchant.ID], n)
	var receipt luckydraw.Receipt
	var award luckydraw.Award
	move := p.dice.IntN(5)
	done := p.retry(ctx, 1+p.dice.IntN(2), func() (err error) {
		switch move {
		case 0:
			receipt, err = ask[luckydraw.Receipt](ctx, p.run, bot.merchant, "campaign_event", fields, fmt.Sprintf(`"eventId": %d, "merchant_uid": %q, "kind": "cheer"`, n, bot.name))
		case 1:
			receipt, err = asPlayer[luckydraw.Receipt](ctx, p.run, bot, "/buy", "{"+fields+"}")
		default:
			award, err = asPlayer[luckydraw.Award](ctx, p.run, bot, "/draw", "{"+fields+"}")
		}
		if receipt.Frozen {
			return errRefused
		}
		return err
	})
	if !done {
		return
	}
	w := &bot.winnings
	w.points += receipt.Points
	if award.ID != 0 {
		w.draws++
	}
	switch award.Kind {
	case luckydraw.Money:
		w.money += money.Amount(award.Amount)
	case luckydraw.Points:
		w.points += award.Amount
	case luckydraw.Goods:
		w.goods += award.Amount
	}
}

// checkWinnings holds what each bot was told against its account and its merchant's goods. The money shows in its balance.
func (p *promoDriver) checkWinnings(ctx context.Context) error {
	for _, bot := range p.players {
		got, err := db.One(ctx, p.DB, func(w *winnings) []any { return []any{&w.points, &w.draws, &w.goods} }, `
			SELECT (SELECT COALESCE(SUM(points), 0) FROM draw_ledger WHERE uid = ? AND cause <> 'turnover'), (SELECT COUNT(*) FROM draw_award WHERE uid = ?),
				(SELECT COALESCE(SUM(quantity), 0) FROM `+bot.merchant.Name+`.goods WHERE player = ?)`, bot.uid, bot.uid, bot.name)
		if err != nil {
			return err
		}
		if got.money = bot.winnings.money; got != bot.winnings {
			p.violate(awardArrivesOnce, "%s was told of %+v, but has %+v", bot.name, bot.winnings, got)
		}
		bot.prizes += got.money
		p.report.Checked["draws"] += int(got.draws)
		p.report.Checked["goods"] += int(got.goods)
	}
	return nil
}
