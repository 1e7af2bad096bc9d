package chaos

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const awardArrivesOnce = "seen_award_arrives_once"

//go:embed luckydraw.json
var campaignPlan []byte

// winnings is what a bot has been told by the lucky draw.
type winnings struct {
	money                money.Amount
	points, draws, goods int64
}

// audience is the players of one campaign.
type audience struct {
	merchant ids.Merchant
	currency string
}

// luckyDraw has the bots earn, buy and draw.
type luckyDraw struct {
	*promoDriver
	campaigns map[audience]luckydraw.CampaignID
	told      map[*player]*winnings
}

func newLuckyDraw(p *promoDriver) *luckyDraw {
	l := &luckyDraw{p, map[audience]luckydraw.CampaignID{}, map[*player]*winnings{}}
	for _, bot := range p.players {
		l.told[bot] = &winnings{}
	}
	return l
}

func (p *luckyDraw) campaignOf(bot *player) luckydraw.CampaignID {
	return p.campaigns[audience{bot.merchant.ID, bot.currency}]
}

func (p *luckyDraw) calls() (merchant.Action, string) {
	return luckydraw.Action, `SELECT uuid, moved_by IS NOT NULL FROM draw_award JOIN player USING (uid) WHERE merchant_id = ?`
}

func (p *luckyDraw) tempt(ctx context.Context, bot *player) {
	_, _ = ask[struct{}](ctx, p.run, bot.merchant, "campaign_event",
		fmt.Sprintf(`"campaignId": %d, "eventId": "%d", "merchant_uid": %q, "kind": "cheer"`, p.campaignOf(bot), time.Now().UnixNano(), bot.name))
}

func (p *luckyDraw) earnings() string {
	return `SELECT CONCAT('a ', cause), uid, created_at FROM draw_ledger WHERE cause NOT IN ('turnover', 'award')`
}

func (p *luckyDraw) finish(context.Context) error { return nil }

func (p *luckyDraw) offer(ctx context.Context, m *faultyMerchant) error {
	plan, err := wire.DecodeExact[luckydraw.Plan](campaignPlan)
	if err != nil {
		return err
	}
	plan.EndsAt = time.Now().AddDate(0, 1, 0)
	// Not through the operator: goods would need a second one.
	return p.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		for _, currency := range m.currencies {
			draft := luckydraw.Draft{Merchant: m.ID, Currency: currency, Plan: plan}
			if p.campaigns[audience{m.ID, currency}], err = luckydraw.Save(ctx, tx, auditlog.CommandLine("chaos"), draft); err != nil {
				return err
			}
		}
		return nil
	})
}

// act has a bot earn, buy or draw, and ask again until it knows what came of that.
func (p *luckyDraw) act(ctx context.Context, bot *player, n int) {
	fields := fmt.Sprintf(`"campaignId": %d, "reqId": "%d", "sku": "pair"`, p.campaignOf(bot), n)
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
	w := p.told[bot]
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

// check holds what each bot was told against its account and its merchant's goods. The money shows in its balance.
func (p *luckyDraw) check(ctx context.Context) error {
	for _, bot := range p.players {
		got, err := db.One(ctx, p.DB, func(w *winnings) []any { return []any{&w.points, &w.draws, &w.goods} }, `
			SELECT (SELECT COALESCE(SUM(points), 0) FROM draw_ledger WHERE uid = ? AND cause <> 'turnover'), (SELECT COUNT(*) FROM draw_award WHERE uid = ?),
				(SELECT COALESCE(SUM(quantity), 0) FROM `+bot.merchant.Name+`.goods WHERE player = ?)`, bot.uid, bot.uid, bot.name)
		if err != nil {
			return err
		}
		if got.money = p.told[bot].money; got != *p.told[bot] {
			p.violate(awardArrivesOnce, "%s was told of %+v, but has %+v", bot.name, *p.told[bot], got)
		}
		bot.prizes += got.money
		p.report.Checked["draws"] += int(got.draws)
		p.report.Checked["goods"] += int(got.goods)
	}
	return nil
}
