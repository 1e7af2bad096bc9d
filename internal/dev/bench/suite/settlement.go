package suite

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/bench/histogram"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	figureSettled    = "settled, against rounds a second"
	figureOthersP99  = "other bets' p99, against quiet"
	figureTimeGrowth = "time for 10 times the bets"
	figureMemGrowth  = "memory for 10 times the bets"
)

var feedSecret = merchant.NewSecret()

// settlement has one result settle a tenth of the bets, and then another all of them, while a few players bet on
// a second match. Each bet is a player of its own, who has left. Half of them win, and so need a cash-out.
func (t *trial) settlement(ctx context.Context) error {
	book := &offer.Offer{DB: t.cluster.DB}
	if err := book.Configure(ctx, byBench, func(s *offer.Settings) error { s.LiabilityLimit = 1_000_000_000_000; return nil }); err != nil {
		return err
	}
	if _, err := t.cluster.DB.ExecContext(ctx, `INSERT INTO sport_merchant (merchant_id, enabled) VALUES (?, TRUE)`, t.merchant.ID); err != nil {
		return err
	}
	other, err := openMatch(ctx, book)
	if err != nil {
		return err
	}
	few, err := t.joinBook(ctx)
	defer few.leave()
	if err != nil {
		return err
	}
	s := &settlement{t, book, few, other.Outcomes[0].ID}
	for range t.Runs {
		if err := s.run(ctx); err != nil {
			return err
		}
	}
	if err := t.playOnly(ctx, 0); err != nil { // Last, since its memory would hide that of settling.
		return err
	}
	t.result.lead(figureSettled, "times", t.result.median("all: settled")/max(t.result.median(figureSpeed), 1))
	t.result.goal("bets settle at least as fast as rounds are played", t.result.median(figureSettled) >= 1 && t.result.Clean())
	t.result.goal("time and memory are linear, within a fifth", max(t.result.median(figureTimeGrowth), t.result.median(figureMemGrowth)) <= 12)
	t.result.goal("bets on another match keep a p99 within 3 times their quiet one", t.result.median(figureOthersP99) <= 3)
	return nil
}

type settlement struct {
	*trial
	book    *offer.Offer
	bettors bettors
	other   offer.OutcomeID
}

// settled is what one result took.
type settled struct{ seconds, memoryMB, othersP99 float64 }

func (s *settlement) run(ctx context.Context) (err error) {
	s.say("betting on a quiet platform")
	var quiet histogram.Summary
	for _, length := range []time.Duration{s.WarmUp, s.For} {
		if quiet, err = s.bettors.betDuring(ctx, s.other, func() error { time.Sleep(length); return nil }); err != nil {
			return err
		}
	}
	s.say("their p50 is %.0f ms, and their p99 %.0f ms", quiet.P50Ms, quiet.P99Ms)
	s.result.add("quiet: bet p50", "ms", quiet.P50Ms)
	s.result.add("quiet: bet p99", "ms", quiet.P99Ms)
	tenth, err := s.settle(ctx, s.Bets/10, "a tenth: ")
	if err != nil {
		return err
	}
	all, err := s.settle(ctx, s.Bets, "all: ")
	if err != nil {
		return err
	}
	s.result.lead(figureOthersP99, "times", all.othersP99/max(quiet.P99Ms, 0.001))
	s.result.lead(figureTimeGrowth, "times", all.seconds/tenth.seconds)
	s.result.lead(figureMemGrowth, "times", all.memoryMB/tenth.memoryMB)
	return nil
}

func (s *settlement) settle(ctx context.Context, bets int, prefix string) (r settled, _ error) {
	s.say("storing %d bets", bets)
	m, err := s.storeBets(ctx, bets)
	if err != nil {
		return r, err
	}
	stopProfiles, err := s.startProfiles(ctx)
	if err != nil {
		return r, err
	}
	s.say("settling")
	began := time.Now()
	took, err := s.bettors.betDuring(ctx, s.other, func() error {
		if err := s.sendResult(ctx, m); err != nil {
			return err
		}
		err := s.awaitNone(ctx, 20*time.Millisecond, `SELECT 1 FROM sport_unsettled`)
		r.seconds = time.Since(began).Seconds()
		return err
	})
	if err := cmp.Or(err, stopProfiles()); err != nil {
		return r, err
	}
	s.say("settled in %.1f s, with other bets' p99 at %.0f ms; waiting for the winners' cash-outs", r.seconds, took.P99Ms)
	paying, err := s.bettors.betDuring(ctx, s.other, func() error {
		return s.awaitNone(ctx, 250*time.Millisecond, `SELECT 1 FROM session WHERE status = 'cashing_out'`)
	})
	if err != nil {
		return r, err
	}
	s.result.add(prefix+"their p99 during the cash-outs", "ms", paying.P99Ms)
	s.result.add(prefix+"settled", "bets/s", float64(bets)/r.seconds)
	s.result.add(prefix+"from the result to the last bet", "s", r.seconds)
	s.result.add(prefix+"to the last cash-out", "s", time.Since(began).Seconds())
	s.result.add(prefix+"other bets' p50", "ms", took.P50Ms)
	s.result.add(prefix+"other bets' p99", "ms", took.P99Ms)
	r.othersP99 = took.P99Ms
	r.memoryMB, err = peakMB(s.slotd.PID())
	s.result.add(prefix+"slotd's peak memory", "MB", r.memoryMB)
	return r, err
}

// storeBets returns once the reports have caught up with them, so that this is no part of what is measured.
func (s *settlement) storeBets(ctx context.Context, bets int) (match, error) {
	m, err := openMatch(ctx, s.book)
	if err != nil {
		return m, err
	}
	for _, outcome := range m.Outcomes {
		model, err := s.bettors[0].bet(ctx, outcome.ID)
		if err == nil {
			err = backfill.CopyBet(ctx, s.cluster.DB, model, bets/2-1)
		}
		if err != nil {
			return m, err
		}
	}
	if _, err := s.cluster.DB.ExecContext(ctx, `INSERT IGNORE INTO `+s.merchant.Name+`.account (player, balance) SELECT merchant_uid, 0 FROM player`); err != nil {
		return m, fmt.Errorf("give the players accounts at the merchant: %w", err)
	}
	return m, s.awaitNone(ctx, 250*time.Millisecond, `SELECT 1 FROM outbox`)
}

// awaitNone has no limit of its own, since the wait grows with the number of bets.
func (s *settlement) awaitNone(ctx context.Context, every time.Duration, query string) error {
	for {
		if found, err := db.All(ctx, s.cluster.DB, db.Value[int], query+` LIMIT 1`); err != nil || len(found) == 0 {
			return err
		}
		time.Sleep(every)
	}
}

// match has one market with two outcomes. Staff open it, so that it needs no feed to stay open.
type match struct {
	offer.MarketBook
	event  offer.EventID
	feedID string
}

func openMatch(ctx context.Context, book *offer.Offer) (m match, err error) {
	m.event, err = book.AddEvent(ctx, byBench, rand.Text(), offer.NewEvent{Name: offer.Text{En: "Harbour Lights v Quarry Town"}, StartsAt: time.Now().AddDate(0, 0, 7)})
	if err != nil {
		return m, err
	}
	err = book.OpenMarket(ctx, byBench, rand.Text(), m.event, offer.NewMarket{Name: offer.Text{En: "Winner"}, Outcomes: []offer.NewOutcome{
		{Name: offer.Text{En: "Harbour Lights"}, Odds: theOdds}, {Name: offer.Text{En: "Quarry Town"}, Odds: theOdds},
	}})
	if err != nil {
		return m, err
	}
	event, err := book.Event(ctx, m.event)
	if err != nil {
		return m, err
	}
	m.MarketBook, m.feedID = event.Markets[0], event.FeedID
	return m, nil
}

// sendResult goes by the feed's route, as a provider's does.
func (t *trial) sendResult(ctx context.Context, m match) error {
	body := fmt.Appendf(nil, `<bet_settlement product="1" timestamp="1" certainty="2" event_id=%q><outcomes>
		<market id="%d" specifiers=%q><outcome id="1" result="1"/><outcome id="2" result="0"/></market>
	</outcomes></bet_settlement>`, m.feedID, m.Type, m.Specifiers)
	header := http.Header{}
	if err := feedSecret.Sign(header, body, time.Now()); err != nil {
		return err
	}
	_, err := post(ctx, "http://"+t.slotd.Address("public")+"/sports/feed", header, body)
	return err
}
