package chaos

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/catalog"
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

var unfinished = append([]string{
	`SELECT 1 FROM session WHERE open_uid IS NOT NULL`,
	`SELECT 1 FROM open_round JOIN player USING (uid) WHERE realm <> 'demo'`, `SELECT 1 FROM outbox`,
	`SELECT 1 FROM transfer WHERE next_try_at IS NOT NULL`, `SELECT 1 FROM payment WHERE paid_at IS NULL`,
	`SELECT 1 FROM erasure WHERE stage = 'erasing'`,
}, all.New(all.Core{}).Joined.UnfinishedQueries...)

// settle waits, touching nothing, until no work of any kind is open and neither a merchant nor the provider sits on a call.
func (r *run) settle(ctx context.Context) error {
	start := time.Now()
	limited, cancel := context.WithTimeout(ctx, r.SettleWithin)
	defer cancel()
	for _, part := range r.promoDriver.features {
		if err := part.finish(limited); err != nil {
			r.violate("everything_settles", "%v", err)
		}
	}
	for {
		open, err := db.One(ctx, r.DB, db.Value[int], `SELECT COUNT(*) FROM (`+strings.Join(unfinished, ` UNION ALL `)+`) work`)
		if err != nil {
			return fmt.Errorf("count what is open: %w", err)
		}
		r.report.SettleSeconds = max(r.report.SettleSeconds, math.Round(time.Since(start).Seconds()*10)/10)
		switch {
		case open == 0 && r.provider.callsHeld.Load() == 0 && !slices.ContainsFunc(r.merchants, func(m *faultyMerchant) bool { return m.callsHeld.Load() > 0 }):
			r.say("everything has settled")
			return nil
		case time.Since(start) > r.SettleWithin:
			r.violate("everything_settles", "%d sessions, rounds, transfers, payments, bets, events and promotions are still open %s after the faults stopped", open, r.SettleWithin)
			return nil
		case !sleep(ctx, 250*time.Millisecond):
			return ctx.Err()
		}
	}
}

func (r *run) check(ctx context.Context) error {
	r.verifySeeds(ctx) // First, since the audit checks the keys only of revealed seeds.
	audited, err := all.Audit(ctx, r.DB, func(string) {})
	if err != nil {
		return err
	}
	r.report.Violations = append(r.report.Violations, audited.Violations...)
	if err := r.checkFreezes(ctx); err != nil {
		return fmt.Errorf("look into the freezes: %w", err)
	}
	if err := r.checkErasures(ctx); err != nil {
		return fmt.Errorf("look into the erasures: %w", err)
	}
	err = r.promoDriver.checkPrizes(ctx)
	for _, part := range r.promoDriver.features {
		err = errors.Join(err, part.check(ctx))
	}
	if err != nil {
		return fmt.Errorf("work out the prizes and the returns: %w", err)
	}
	versions := catalog.New(r.DB)
	for _, p := range r.everyone() {
		b, err := r.readBooks(ctx, versions, p)
		if err != nil {
			return fmt.Errorf("read the books of %s: %w", p.name, err)
		}
		p.playerLog.gifts, p.playerLog.rebate = p.gifts+p.prizes, rebateRate
		for _, v := range compare(p.playerLog, b) {
			r.violate(v.Rule, "%s %s", p.name, v.Detail)
		}
		count(r.report.Checked, p.playerLog, b)
	}
	r.report.Checked["betsOvertaken"] = int(r.merchants[seamlessCasino].overtaken.Load() + r.merchants[fairSeamlessCasino].overtaken.Load())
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
	checked["roundsWithStepsDropped"] += b.dropped
	checked["topUps"] += b.topUps
	checked["betsRolledBack"] += len(b.rolledBack)
	for _, r := range b.rounds {
		if r.seamless {
			checked["seamlessRounds"]++
		}
		if r.mode != "" {
			checked["roundsInMode:"+r.mode]++
		}
		checked["roundsOf:"+string(r.game)]++
	}
	checked["modesRefused"] += d.modesOff
	checked["stepsSeen"] += len(d.steps)
	names := map[knowledge]string{refused: "commandsRefused", unknown: "commandsUnanswered", done: "commandsDone"}
	for _, s := range d.spins {
		checked[names[s.knowledge]]++
	}
	for _, s := range d.steps {
		if s.Final {
			checked["roundsEndedWithoutAck"]++
		}
		if s.Extras != nil {
			checked["stepsWithExtras"]++
		}
	}
	for _, ack := range d.acks {
		checked[names[ack.knowledge]]++
	}
	paid := map[ledger.Subject]string{ledger.Gift: "gifts", tournament.PrizeSubject: "tournamentPrizes", board.RewardSubject: "boardRewards"}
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
