package offer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	largestReturn money.Amount = 1_000_000_000_000
	largestLimit  money.Amount = 1_000_000_000_000_000
)

// Settings are the whole book's, with amounts in the deployment's first currency. A bet keeps the cap and the times that it was placed under.
type Settings struct {
	// LiabilityLimit is the most that the open bets on one outcome may win beyond their stakes, unless its market has its own.
	LiabilityLimit money.Amount `json:"liabilityLimit"`
	// MaxReturn caps what one bet returns.
	MaxReturn money.Amount `json:"maxReturn"`
	// LiveDelaySeconds is how long a live bet waits before it is checked again, and TicketDeadlineSeconds how long a provider has to decide.
	LiveDelaySeconds      int `json:"liveDelaySeconds"`
	TicketDeadlineSeconds int `json:"ticketDeadlineSeconds"`
	// PayLiveResults pays a result that arrives unconfirmed.
	PayLiveResults bool `json:"payLiveResults"`
}

// In returns them as they apply in a currency of the given scale.
func (s Settings) In(scale money.Scale) Settings {
	s.LiabilityLimit, s.MaxReturn = scaleLimit(s.LiabilityLimit, scale), min(scale.Of(s.MaxReturn), largestReturn)
	return s
}

func scaleLimit(limit money.Amount, scale money.Scale) money.Amount {
	return min(scale.Of(limit), largestLimit)
}

func (s Settings) check() error {
	return cmp.Or(
		wire.CheckRange("liabilityLimit", s.LiabilityLimit, 0, largestLimit), wire.CheckRange("maxReturn", s.MaxReturn, 1, largestReturn),
		wire.CheckRange("liveDelaySeconds", s.LiveDelaySeconds, 1, 30), wire.CheckRange("ticketDeadlineSeconds", s.TicketDeadlineSeconds, 1, 300))
}

func (s *Settings) read(lock string) db.Read {
	return db.NewRead(func(s *Settings) []any {
		return []any{&s.LiabilityLimit, &s.MaxReturn, &s.LiveDelaySeconds, &s.TicketDeadlineSeconds, &s.PayLiveResults}
	}, func(read *Settings) error { *s = *read; return nil },
		`SELECT liability_limit, max_return, live_delay_seconds, ticket_deadline_seconds, pay_live_results FROM sport_settings `+lock)
}

// ReadSettings returns them as they are now.
func ReadSettings(ctx context.Context, r db.Reader) (s Settings, _ error) {
	if err := db.Together(ctx, r, s.read("")); err != nil {
		return s, fmt.Errorf("read the book's settings: %w", err)
	}
	return s, nil
}

// Configure changes them.
func (o *Offer) Configure(ctx context.Context, by auditlog.Author, change func(*Settings) error) error {
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		var before Settings
		if err := db.Together(ctx, tx, before.read("FOR UPDATE")); err != nil {
			return err
		}
		s := before
		if err := change(&s); err != nil || s.check() != nil {
			return refusal.Invalid.Wrap(cmp.Or(err, s.check()))
		}
		tx.Write(`UPDATE sport_settings SET liability_limit = ?, max_return = ?, live_delay_seconds = ?, ticket_deadline_seconds = ?, pay_live_results = ?`,
			s.LiabilityLimit, s.MaxReturn, s.LiveDelaySeconds, s.TicketDeadlineSeconds, s.PayLiveResults)
		return auditlog.Append(tx, by, ActionSettingsChanged, "sports", before, s)
	})
	if err != nil {
		return fmt.Errorf("change the book's settings: %w", err)
	}
	return nil
}
