package board

import (
	"context"
	"fmt"
	"slices"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	// These bound one turn of verifying. The attempt that passes roundsPerTurn is the last.
	attemptsPerTurn = 20
	roundsPerTurn   = MaxCost
	entriesPerPage  = 200
)

// verifySome verifies some attempts that have won, and publishes what they change. It reports whether it found any.
func (b *Boards) verifySome(ctx context.Context, d *day) (found bool, err error) {
	won, err := readAttempts(ctx, b.DB, `FORCE INDEX (board_attempt_status) WHERE day_id = ? AND status = ? ORDER BY id LIMIT ?`,
		d.id, Verifying, attemptsPerTurn)
	if err != nil || len(won) == 0 {
		return false, err
	}
	// Drawing takes a while, so it comes before the lock. Finished rounds do not change.
	var faults []string
	for rounds := 0; len(faults) < len(won) && rounds < roundsPerTurn; {
		a := won[len(faults)]
		fault, err := b.examine(ctx, d, a)
		if err != nil {
			return false, fmt.Errorf("verify attempt %d: %w", a.ID, err)
		}
		faults, rounds = append(faults, fault), rounds+a.Cost
	}
	return true, b.with(ctx, d.id, func(ctx context.Context, c *change) error {
		for i, fault := range faults {
			if fault != "" {
				b.Log.Error("a result failed verification", zap.Int64("attempt", int64(won[i].ID)), zap.String("cause", fault))
			}
			if err := c.judge(ctx, won[i], fault); err != nil {
				return err
			}
		}
		return c.publish(ctx)
	})
}

// examine says what is wrong with an attempt that has won, or "". It does not trust the count: it finds the
// rounds by another way, the bets in the player's ledger, and takes each win from what the round's seed draws.
func (b *Boards) examine(ctx context.Context, d *day, a attempt) (fault string, err error) {
	cost := 0
	for after, found := a.afterEntry, false; !found; {
		rounds, end, err := betsAfter(ctx, b.DB, a.player, after)
		if err != nil || end == after {
			return "its winning round is not among its bets", err
		}
		rounds = slices.DeleteFunc(rounds, func(r promo.Round) bool { return !d.window.Covers(r) || !a.covers(r.StartedAt) })
		if i := slices.IndexFunc(rounds, func(r promo.Round) bool { return r.ID == *a.round }); i >= 0 {
			rounds, found = rounds[:i+1], true
		}
		if fault, err := b.redraw(ctx, rounds, d.rules.tier(a.Tier).Multiple, *a.round); err != nil || fault != "" {
			return fault, err
		}
		after, cost = end, cost+len(rounds)
	}
	if cost != a.Cost {
		return fmt.Sprintf("it took %d rounds, not %d", cost, a.Cost), nil
	}
	return "", nil
}

// redraw checks that, of some rounds, only the winning one reaches the goal.
func (b *Boards) redraw(ctx context.Context, rounds []promo.Round, goal promo.Multiple, winning ids.Round) (fault string, err error) {
	which := make([]ids.Round, len(rounds))
	for i, r := range rounds {
		which[i] = r.ID
	}
	wins, fault, err := audit.DrawnWins(ctx, b.DB, b.Catalog, which)
	if err != nil || fault != "" {
		return fault, err
	}
	for _, r := range rounds {
		if r.Win = wins[r.ID]; (r.Multiple() >= goal) != (r.ID == winning) {
			return fmt.Sprintf("round %d is not its first to win the tier's multiple", winning), nil
		}
	}
	return "", nil
}

// betsAfter returns the rounds in the next page of a player's ledger, without their wins, and where that page ends.
func betsAfter(ctx context.Context, r db.Reader, player ids.Player, after int64) (rounds []promo.Round, end int64, err error) {
	end = after
	err = db.Each(ctx, r, func(r *promo.Round) []any { return []any{&end, &r.ID, &r.Game, &r.Bet, &r.StartedAt} }, func(r *promo.Round) error {
		if r.ID != 0 {
			rounds = append(rounds, *r)
		}
		return nil
	}, `
		SELECT l.id, COALESCE(r.id, 0), COALESCE(r.game_id, ''), -l.amount, l.created_at
		FROM wallet_log l FORCE INDEX (wallet_log_player) LEFT JOIN round r FORCE INDEX (PRIMARY) ON l.subject_code = ? AND r.id = l.cause_id
		WHERE l.uid = ? AND l.id > ? ORDER BY l.id LIMIT ?`, ledger.Bet, player, after, entriesPerPage)
	return rounds, end, err
}

// judge records what examine found, unless another server or a withdrawal has been quicker.
func (c *change) judge(ctx context.Context, examined attempt, fault string) error {
	attempts, err := c.attemptsOf(ctx, c.tx, examined.player)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(attempts, func(a attempt) bool { return a.ID == examined.ID && a.Status == Verifying })
	if i < 0 {
		return nil
	}
	a := &attempts[i]
	if fault != "" {
		a.Status = Rejected
		c.save(*a)
		return c.log(ctx, auditlog.Author{By: "slotd", Reason: fault}, ActionRejected, c.logged(examined), c.logged(*a))
	}
	a.Status = Verified
	if !rewarded(attempts, a.Tier) {
		if err := c.reward(ctx, a); err != nil {
			return err
		}
	}
	c.save(*a)
	return c.keepBests(ctx, a.player, attempts)
}

func rewarded(attempts []attempt, tier Kind) bool {
	return slices.ContainsFunc(attempts, func(a attempt) bool { return a.Tier == tier && a.paymentKey != nil })
}

// reward makes the tier's reward owed, for the sweeper to pay. Its key is the same for all of a player's attempts at that tier and day.
func (c *change) reward(ctx context.Context, a *attempt) error {
	amount := c.rules.tier(a.Tier).Reward
	if amount == 0 {
		return nil
	}
	who, err := promo.LookUp(ctx, c.tx, []ids.Player{a.player})
	a.paymentKey = new(promo.PrizeKey(fmt.Sprintf("boards %d %s %s", c.window.Merchant, c.date(), a.Tier), who[a.player].MerchantUID))
	cashier.Owe(c.tx, a.player, cashier.Grant{Key: *a.paymentKey, Subject: RewardSubject, Amount: amount})
	promo.TellWinner(c.tx, a.player, *a.paymentKey)
	return err
}

// Occasions is the promo.OccasionReader of RewardSubject.
func Occasions(ctx context.Context, r db.Reader, keys []string) (map[string]promo.Occasion, error) {
	return promo.ReadOccasions(ctx, r, func(o *promo.Occasion) []any { return []any{&o.Tier, &o.Date} }, `
		SELECT a.payment_key, a.tier, CAST(d.day AS CHAR)
		FROM board_attempt a FORCE INDEX (board_attempt_reward) STRAIGHT_JOIN board_day d FORCE INDEX (PRIMARY) ON d.id = a.day_id
		WHERE a.payment_key IN `, keys)
}
