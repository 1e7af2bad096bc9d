package audit_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// holdCompetitions has two players of another merchant, long ago, take part in a tournament of each kind and on the boards.
func holdCompetitions(t *testing.T, dsn string) (names string) {
	f, now := fixture.New(t, testbed.Open(t, dsn)), time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	pass := func(d time.Duration) { now = now.Add(d); f.At(dsn, now) }
	pass(0)
	saga := f.Game(testbed.Saga)
	f.OfferBoards(saga)
	plan := tournament.Plan{EndsAt: now.Add(time.Hour), Prizes: []tournament.Band{{Places: 1, Amount: 70}, {Places: 1, Amount: 60}}}
	events := plan
	events.Scoring, events.EventKind = tournament.Events, "kill"
	plan.Scoring, plan.Games = tournament.BestMultiple, []ids.Game{saga}
	best := f.AddTournament(plan)
	plan.Scoring, plan.Rounds = tournament.SumOfMultiples, 2
	all := []tournament.ID{best, f.AddTournament(plan), f.AddTournament(events)}

	first, second := f.Admit(saga, 1000), f.Admit(saga, 1000)
	for _, tier := range []board.Kind{board.Easy, board.Medium, board.Expert} {
		for _, p := range []*fixture.Player{first, second} {
			pass(time.Second)
			p.Attempt(tier, 1)
			p.Finish(p.Spin(100))
		}
		f.FollowCompetitions()
	}
	_, err := f.Tournaments().Report(t.Context(), tournament.Event{Tournament: all[2], ID: "1", Kind: "kill", Player: first.Record()})
	require.NoError(t, err)
	pass(2 * time.Hour)
	for _, id := range all {
		f.Settle(id)
	}
	return fmt.Sprintf(`SET @first = %d, @second = %d, @best = %d, @sum = %d, @events = %d;`, first.ID, second.ID, all[0], all[1], all[2])
}

// holdLuckyDraw has a player check in and win each kind of award that leaves a trace here, with as many undelivered.
func holdLuckyDraw(t *testing.T, dsn string) {
	f := fixture.New(t, testbed.Open(t, dsn))
	f.At(dsn, time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC))
	p := f.Launch("", 0)
	for _, kind := range []string{"money", "points", "draws"} {
		id := f.AddCampaign(`"quota": {"daily": 10, "monthly": 10, "total": 10}, "rules": [{"on": "check_in", "sku": "one"}],
			"skus": [{"code": "one", "name": "One", "draws": 1}], "awards": [{"code": "coin", "name": "A", "kind": "` + kind + `", "amount": 7, "weight": 1}]`)
		_, err := f.Campaigns().CheckIn(t.Context(), id, p.Record())
		require.NoError(t, err)
		fixture.Stage(f, f.Campaigns().Deliver, p.Draw(id).ID)
		p.Draw(id)
	}
	f.Follow()
}

var promotionCorruptions = map[string][]corruption{
	"tournament_score_follows": {
		{`UPDATE tournament_entry SET score = 1200 WHERE tournament_id = @best`, "is off by 100"},
		{`DELETE FROM tournament_entry WHERE tournament_id = @best AND uid = @second`, "is off by -1100"},
		{`UPDATE tournament_entry SET score = 2 WHERE tournament_id = @events`, "is off by 1"},
		{`UPDATE tournament_entry SET score = 2205 WHERE tournament_id = @sum`, "is off by 5"},
		{`UPDATE tournament_round SET multiple = 1`, "as it was played"},
		{`DELETE FROM tournament_round ORDER BY started_at LIMIT 1`, "as it was played"},
		{`UPDATE tournament_round SET round_id = round_id + 900`, "some that are not theirs"},
		{`UPDATE tournament SET plan = JSON_SET(plan, '$.rounds', 1) WHERE id = @sum`, "too many rounds"},
	},
	"tournament_prizes_follow_ranking": {
		{`UPDATE tournament_entry SET reached_at = '2001-01-01' WHERE uid = @second`, "are not what its ranking"},
		{`UPDATE payment SET amount = 61 WHERE amount = 60`, "are not what its ranking"},
		{`DELETE FROM tournament_prize WHERE place = 2`, "are not what its ranking"},
	},
	"tournament_stays_in_its_currency": {
		{`UPDATE player SET currency = 'JPY' WHERE uid = @second`, "in JPY, has a score in tournament"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @first`, "a demo one of merchant"},
		{`UPDATE tournament SET currency = 'JPY' WHERE id = @events`, "in USD, has a prize of tournament"},
		{`UPDATE tournament SET merchant_id = 77 WHERE id = @events`, "which is of merchant 77"},
	},
	"board_stays_in_its_currency": {
		{`UPDATE board_day SET currency = 'JPY'`, "in USD, has an attempt on the boards"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @first`, "a demo one of merchant"},
	},
	"campaign_stays_in_its_currency": {
		{`UPDATE campaign SET currency = 'JPY'`, "in USD, has an account in campaign"},
		{`UPDATE draw_award SET uid = @first`, "has an award of campaign"},
		{`UPDATE player SET realm = 'demo'`, "a demo one of merchant"},
	},
	"prize_was_won": {
		{`UPDATE tournament SET status = 'cancelled' WHERE id = @events`, "of 70 is the prize of no settled"},
		{`DELETE FROM tournament_prize WHERE place = 2`, "of 60 is the prize of no settled"},
	},
	"board_result_follows_rounds": {
		{`UPDATE board_attempt SET cost = 2`, "is not the run of 2 rounds"},
		{`UPDATE board_attempt SET finished_at = '2001-01-01'`, "is not the run"},
		{`UPDATE board_day SET rules = JSON_SET(rules, '$.expert.multiple', 1101)`, "is not the run"},
		{`UPDATE board_day SET rules = JSON_SET(rules, '$.leastBet', 101)`, "is not the run"},
	},
	"board_follows_results": {
		{`UPDATE board_best SET cost = 2 WHERE board = 'easy'`, "better than the best"},
		{`UPDATE board_attempt SET status = 'withdrawn' WHERE tier = 'medium'`, "is no verified result"},
		{`UPDATE board_best SET cost = 2 WHERE board = 'overall'`, "not that of their three tiers"},
		{`DELETE FROM board_best WHERE board = 'expert'`, "not that of their three tiers"},
		{`DELETE FROM board_place WHERE board = 'medium' AND place = 2`, "the published medium board"},
		{`UPDATE board_day SET generation = 1`, "the published overall board"},
	},
	"draw_account_is_sum_of_lines": {
		{`UPDATE draw_account SET points = points + 1`, "differs from its ledger lines"},
		{`UPDATE draw_account SET lifetime_points = 0`, "differs from its ledger lines"},
		{`UPDATE draw_account SET taken = 0`, "differs from its ledger lines"},
		{`DELETE FROM draw_ledger WHERE cause = 'check_in'`, "differs from its ledger lines"},
	},
	"order_has_one_award": {
		{`DELETE FROM draw_ledger WHERE cause = 'draw'`, "was not paid for"},
		{`DELETE FROM draw_order`, "paid for no order"},
		{`DELETE FROM draw_award`, "is used but has no award"},
		{`UPDATE draw_order SET due_at = NOW() LIMIT 1`, "is unused but has an award"},
		{`UPDATE draw_award SET id = id + 900`, "has no order"},
	},
	"quota_is_kept": {
		{`UPDATE campaign_plan SET plan = JSON_SET(plan, '$.quota.daily', 1)`, "took 2 draws in campaign 1, past the daily"},
		{`UPDATE campaign_plan SET plan = JSON_SET(plan, '$.quota.monthly', 1)`, "past the monthly"},
		{`UPDATE campaign_plan SET plan = JSON_SET(plan, '$.quota.total', 1)`, "past the total"},
	},
	"stock_matches_awards": {
		{`UPDATE campaign_stock SET used = 1`, "the award coin in campaign 1 is off by -1"},
		{`UPDATE campaign_stock SET used = 2`, "the sku one in campaign 1 is off by 1"},
		{`UPDATE campaign_stock SET total = 1`, "is oversold"},
	},
	"award_is_delivered_once": {
		{`UPDATE payment SET paid_at = NULL WHERE subject_code = 403`, "has no such payment"},
		{`UPDATE payment SET amount = 8 WHERE subject_code = 403`, "of 8 is no award"},
		{`UPDATE draw_ledger SET points = 8 WHERE points = 7`, "7 points differs from its ledger line"},
		{`UPDATE draw_award SET due_at = NOW(), delivered_at = NULL`, "7 draws differs from its ledger line"},
		{`DELETE FROM draw_award WHERE kind = 'points'`, "delivers no award"},
	},
	"reward_was_earned": {
		{`UPDATE payment SET amount = 11 WHERE amount = 10`, "of 11 is the reward of no completed tier"},
		{`UPDATE board_attempt SET status = 'rejected'`, "is the reward of no completed tier"},
		{`DELETE FROM payment WHERE subject_code = 402`, "has 0 rewards"},
	},
}
