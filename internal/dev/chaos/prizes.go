package chaos

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// scored is a round or an event, with what it is worth.
type scored struct {
	player ids.Player
	worth  int
	at     time.Time
}

// checkPrizes works out each bot's prizes from its rounds, the reported events and its completed tiers. It reads
// no score and no payment, so a prize that is wrong, lost or doubled shows in the bot's balance at its merchant.
func (p *promoDriver) checkPrizes(ctx context.Context) error {
	prizes := map[ids.Player]money.Amount{}
	for _, t := range p.tournaments {
		history, err := p.historyOf(ctx, t.Tournament)
		if err != nil {
			return err
		}
		for i, leader := range rank(t.Plan, history) {
			prizes[leader.player] += t.PrizeAt(i + 1)
		}
	}
	type completed struct {
		player ids.Player
		tier   board.Kind
		day    board.DayID
	}
	tiers := map[board.Kind]board.Tier{board.Easy: boardRules.Easy, board.Medium: boardRules.Medium, board.Expert: boardRules.Expert}
	err := db.Each(ctx, p.DB, func(c *completed) []any { return []any{&c.player, &c.tier, &c.day} },
		func(c *completed) error { prizes[c.player] += tiers[c.tier].Reward; return nil },
		`SELECT DISTINCT uid, tier, day_id FROM board_attempt WHERE round_id IS NOT NULL`)
	for _, bot := range p.everyone() {
		bot.prizes += prizes[bot.uid]
	}
	return err
}

// historyOf returns what a tournament should count, in order of time.
func (p *promoDriver) historyOf(ctx context.Context, t tournament.Tournament) (history []scored, err error) {
	fields := func(s *scored) []any { return []any{&s.player, &s.worth, &s.at} }
	if t.Scoring != tournament.Events {
		return db.All(ctx, p.DB, fields, `
			SELECT uid, IF(settled_at < ?, (total_win - jackpot_win) * 100 DIV bet, 0), created_at FROM round
			WHERE merchant_id = ? AND currency = ? AND created_at >= ? AND created_at < ? AND bet >= ? AND grant_id IS NULL ORDER BY created_at, id`,
			t.EndsAt.Add(time.Duration(t.GraceSeconds)*time.Second), t.Merchant, t.Currency, t.StartsAt, t.EndsAt, t.LeastBet)
	}
	// They were sent one at a time, so their order is their time.
	for i, e := range p.events {
		if e.tournament == t.ID {
			history = append(history, scored{e.player, 1, time.Unix(int64(i), 0)})
		}
	}
	return history, nil
}

func rank(plan tournament.Plan, history []scored) (leaders []scored) {
	totals, rounds := map[ids.Player]scored{}, map[ids.Player]int{}
	for _, s := range history {
		rounds[s.player]++
		before := totals[s.player].worth
		if plan.Scoring != tournament.BestMultiple {
			s.worth += before
		}
		if s.worth > before && (plan.Rounds == 0 || rounds[s.player] <= plan.Rounds) {
			totals[s.player] = s
		}
	}
	for _, total := range totals {
		leaders = append(leaders, total)
	}
	slices.SortFunc(leaders, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.worth, a.worth), a.at.Compare(b.at), cmp.Compare(a.player, b.player))
	})
	return leaders
}
