package chaos

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/ledger"
)

// lastRoundLimit covers a breaker that opened as the faults stopped.
const lastRoundLimit = 90 * time.Second

// playOnceMore has every bot play one more round, which shows that no fault has left anyone locked out.
func (r *run) playOnceMore(ctx context.Context) error {
	if len(r.report.Violations) > 0 {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, lastRoundLimit)
	defer cancel()
	var bots sync.WaitGroup
	for _, p := range r.players {
		bots.Go(func() { p.playOnceMore(limited) })
	}
	bots.Wait()
	r.say("everyone has played once more")
	return r.settle(ctx)
}

// settle waits, touching nothing, until no work of any kind is open and no merchant sits on a call.
func (r *run) settle(ctx context.Context) error {
	start := time.Now()
	for {
		open, err := db.One(ctx, r.DB, db.Value[int], `
			SELECT COUNT(*) FROM (
				SELECT 1 FROM session WHERE open_uid IS NOT NULL UNION ALL SELECT 1 FROM open_round
				UNION ALL SELECT 1 FROM transfer WHERE next_try_at IS NOT NULL UNION ALL SELECT 1 FROM payment WHERE paid_at IS NULL
				UNION ALL SELECT 1 FROM outbox UNION ALL SELECT 1 FROM tournament WHERE due_at IS NOT NULL
				UNION ALL SELECT 1 FROM draw_order WHERE due_at IS NOT NULL UNION ALL SELECT 1 FROM draw_award WHERE due_at IS NOT NULL
				UNION ALL SELECT 1 FROM board_attempt WHERE status = 'verifying'
				UNION ALL SELECT 1 FROM board_day d WHERE NOT counted AND feed_cursor < (
					SELECT MAX(position) FROM feed f WHERE f.merchant_id = d.merchant_id AND f.topic = 'rounds')) work`)
		if err != nil {
			return fmt.Errorf("count what is open: %w", err)
		}
		r.report.SettleSeconds = max(r.report.SettleSeconds, math.Round(time.Since(start).Seconds()*10)/10)
		switch {
		case open == 0 && !slices.ContainsFunc(r.merchants, func(m *faultyMerchant) bool { return m.callsHeld.Load() > 0 }):
			r.say("everything has settled")
			return nil
		case time.Since(start) > r.SettleWithin:
			r.violate("everything_settles", "%d sessions, rounds, transfers, payments, events and promotions are still open %s after the faults stopped", open, r.SettleWithin)
			return nil
		case !sleep(ctx, 250*time.Millisecond):
			return ctx.Err()
		}
	}
}

func (r *run) check(ctx context.Context) error {
	audited, err := audit.Run(ctx, r.DB, func(string) {})
	if err != nil {
		return err
	}
	r.report.Violations = append(r.report.Violations, audited.Violations...)
	if err := r.checkFreezes(ctx); err != nil {
		return fmt.Errorf("look into the freezes: %w", err)
	}
	if err := errors.Join(r.promoDriver.checkPrizes(ctx), r.promoDriver.checkWinnings(ctx)); err != nil {
		return fmt.Errorf("work out the prizes: %w", err)
	}
	for _, p := range r.everyone() {
		b, err := r.readBooks(ctx, p)
		if err != nil {
			return fmt.Errorf("read the books of %s: %w", p.name, err)
		}
		p.playerLog.gifts, p.playerLog.rebate = p.gifts+p.prizes, rebateRate
		for _, v := range compare(p.playerLog, b) {
			r.violate(v.Rule, "%s %s", p.name, v.Detail)
		}
		count(r.report.Checked, p.playerLog, b)
	}
	for _, a := range r.feedReaders {
		if err := r.checkAddresses(ctx, a.merchant); err != nil {
			return fmt.Errorf("read the calls of %s: %w", a.merchant.Name, err)
		}
		if err := a.check(ctx); err != nil {
			return fmt.Errorf("read the feeds and the statement of %s: %w", a.merchant.Name, err)
		}
	}
	if r.report.Checked["rounds"] <= len(r.players) {
		r.violate(playerIsServed, "hardly a round was played under the faults, so the run shows nothing")
	}
	return nil
}

func count(checked map[string]int, d playerLog, b books) {
	checked["players"]++
	checked["rounds"] += len(b.rounds)
	checked["transfers"] += len(b.theirs)
	checked["stepsSeen"] += len(d.steps)
	names := map[knowledge]string{refused: "commandsRefused", unknown: "commandsUnanswered", done: "commandsDone"}
	for _, s := range d.spins {
		checked[names[s.knowledge]]++
	}
	for _, s := range d.steps {
		if s.Final {
			checked["roundsEndedWithoutAck"]++
		}
	}
	for _, ack := range d.acks {
		checked[names[ack.knowledge]]++
	}
	paid := map[ledger.Subject]string{ledger.Gift: "gifts", ledger.TournamentPrize: "tournamentPrizes", ledger.BoardReward: "boardRewards"}
	for _, e := range b.entries {
		if name := paid[e.subject]; name != "" {
			checked[name]++
		}
	}
	for _, s := range b.steps {
		if s.paidBy == "timeout" {
			checked["stepsPaidByTimeout"]++
		}
		if s.jackpotWin > 0 {
			checked["jackpots"]++
		}
	}
}
