package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/sports/offer"
)

// DecideWorkflow takes a pending bet to its decision.
var DecideWorkflow = feature.Workflow{Type: "DecideBet", IDPrefix: "bet", Table: "bet", OtherColumn: "version", Urgent: true}

const (
	// tooLate is how long after its delay a live bet is no longer the one that its player meant.
	tooLate = time.Minute
	// lateAfter is how long after its deadline a pending bet is shown to operators, unless a call has failed sooner.
	lateAfter = 5 * time.Second
)

// Progress is how a bet's decision stands. Histories record its JSON.
type Progress struct {
	Bet         ID           `json:"betId"`
	Merchant    ids.Merchant `json:"merchantId"`
	Player      ids.Player   `json:"uid"`
	MerchantUID string       `json:"merchantUid"`
	Stake       money.Amount `json:"stake"`
	Currency    string       `json:"currency"`
	PlacedAt    time.Time    `json:"placedAt"`
	Placement   Placement    `json:"placement"`
	Decider     Decider      `json:"decider"`
	// Late says that operators should know of it.
	Late bool `json:"late"`
	// Attempts and LastError are its ticket's. Cancelling says that a cancel has been sent.
	Attempts   int    `json:"attempts"`
	LastError  string `json:"lastError"`
	Cancelling bool   `json:"cancelling"`
	// NextTryAt and WaitMs, which is the time until then by MySQL's clock, are set while it is pending.
	NextTryAt *time.Time `json:"nextTryAt"`
	WaitMs    int64      `json:"waitMs"`
}

var (
	isLate = fmt.Sprintf(`(b.due_at IS NOT NULL AND (IFNULL(t.last_error, '') <> '' OR b.deadline < NOW(6) - INTERVAL %d MICROSECOND))`, lateAfter.Microseconds())

	selectProgress = `
		SELECT b.id, b.merchant_id, b.uid, p.merchant_uid, b.stake, b.currency, b.placed_at, b.placement, b.decider, ` + isLate + `,
			IFNULL(t.attempts, 0), IFNULL(t.last_error, ''), t.cancel_sent_at IS NOT NULL,
			b.due_at, IFNULL(GREATEST(CEIL(TIMESTAMPDIFF(MICROSECOND, NOW(6), b.due_at) / 1000), 0), 0)
		FROM bet b FORCE INDEX (%s) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = b.uid LEFT JOIN bet_ticket t FORCE INDEX (PRIMARY) ON t.bet_id = b.id `
)

func progressFields(p *Progress) []any {
	return []any{
		&p.Bet, &p.Merchant, &p.Player, &p.MerchantUID, &p.Stake, &p.Currency, &p.PlacedAt, &p.Placement, &p.Decider, &p.Late,
		&p.Attempts, &p.LastError, &p.Cancelling, &p.NextTryAt, &p.WaitMs,
	}
}

// Progress returns a bet's.
func (bs *Bets) Progress(ctx context.Context, id ID) (Progress, error) {
	p, err := db.One(ctx, bs.DB, progressFields, fmt.Sprintf(selectProgress, "PRIMARY")+`WHERE b.id = ?`, id)
	if err != nil {
		return p, fmt.Errorf("read bet %d: %w", id, err)
	}
	return p, nil
}

// MaxLate is the most bets that Late returns.
const MaxLate = 500

// Late returns the pending bets that should have been decided, oldest first.
func (bs *Bets) Late(ctx context.Context) ([]Progress, error) {
	late, err := db.All(ctx, bs.DB, progressFields, fmt.Sprintf(selectProgress, "bet_due")+`WHERE `+isLate+` ORDER BY b.id LIMIT ?`, MaxLate)
	if err != nil {
		return nil, fmt.Errorf("find late bets: %w", err)
	}
	return late, nil
}

// Decide tries for a pending bet's decision if that is due. An operator may force a ticket's next call, but not the end of a live delay.
func (bs *Bets) Decide(ctx context.Context, id ID, forced bool) (Progress, error) {
	p, err := bs.Progress(ctx, id)
	switch {
	case err != nil || p.Placement != Pending:
		return p, err
	case p.Decider == Provider && (forced || p.WaitMs == 0):
		err = bs.attemptTicket(ctx, p)
	case p.WaitMs == 0:
		err = bs.withinLimits(ctx, func(ctx context.Context, tx *db.Tx) error {
			return bs.withBet(ctx, tx, id, func(w *batch, b *bet) error { return w.endDelay(ctx, b) })
		})
	default:
		return p, nil
	}
	if err != nil {
		return p, fmt.Errorf("decide bet %d: %w", id, err)
	}
	return bs.Progress(ctx, id)
}

// endDelay decides a live bet by the offer as it is now. The stake was held against the wallet and its limits when it was reserved.
func (w *batch) endDelay(ctx context.Context, b *bet) error {
	if b.Placement != Pending {
		return nil
	}
	checked := *b
	why, err := w.recheck(ctx, &checked)
	switch {
	case err != nil:
		return err
	case why != "":
		w.reject(b, why, Basis{})
	default:
		w.reprice(b, checked)
		w.accept(b, Basis{})
	}
	return w.settle(ctx, b)
}

func (w *batch) reprice(b *bet, checked bet) {
	b.PossibleReturn = checked.PossibleReturn
	for i, now := range checked.legs {
		if l := &b.legs[i]; l.odds != now.odds {
			l.odds, l.pricedBy, l.repricedAt = now.odds, now.pricedBy, &w.wallets[b.player].Now
			w.tx.Write(`UPDATE bet_leg SET odds = ?, message_id = ?, priced_at = ? WHERE bet_id = ? AND leg = ?`, l.odds, l.pricedBy, l.repricedAt, b.ID, i)
		}
	}
}

// recheck gives a bet the odds that are offered now, or returns why it must be rejected.
func (w *batch) recheck(ctx context.Context, b *bet) (Reason, error) {
	if w.wallets[b.player].Now.Sub(*b.deadline) > tooLate {
		return TimedOut, nil
	}
	p, err := readBettor(ctx, w.tx, b.player)
	if err != nil || p.barred() != "" {
		return p.barred(), err
	}
	quotes, err := offer.LockQuotes(ctx, w.tx, b.outcomes(), p.scale)
	if err != nil {
		return "", err
	}
	reserved := b.liability()
	if refused := b.takeQuotes(quotes); refused != nil {
		return refused.Reason, nil
	}
	if more := b.liability() - reserved; more > 0 {
		if room, err := w.room(ctx, b, quotes); err != nil || more > room {
			return LiabilityLimit, err
		}
	}
	return "", nil
}
