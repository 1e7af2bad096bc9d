package bet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Ref names the bet that a request of staff is about.
type Ref struct {
	Bet      ID           `json:"betId"`
	Merchant ids.Merchant `json:"merchantId"`
	UID      ids.Player   `json:"uid"`
	Currency string       `json:"currency"`

	bets *Bets
}

// Ref returns that of a bet.
func (bs *Bets) Ref(ctx context.Context, id ID) (Ref, error) {
	b, err := readBet(ctx, bs.DB, id)
	if err != nil {
		return Ref{}, err
	}
	return Ref{id, b.merchant, b.player, b.Currency, bs}, nil
}

// Player implements feature.PlayerChange.
func (r Ref) Player() ids.Player { return r.UID }

const resolutionKind = "bet_decision"

// Resolution is staff's request to book what the provider has told them of a ticket.
type Resolution struct {
	Ref
	// Outcome is accepted or rejected.
	Outcome Placement `json:"outcome"`
}

// About implements feature.Change.
func (r *Resolution) About() (string, ids.Merchant) { return resolutionKind, r.Merchant }

// Validate implements feature.Change. The result may be known by now, so either outcome can be worth the whole return.
func (r *Resolution) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	b, err := readBet(ctx, tx, r.Bet)
	if err != nil {
		return nil, err
	}
	return feature.Gains{b.Currency: b.PossibleReturn}, r.fits(b)
}

func (r *Resolution) fits(b *bet) error {
	switch {
	case r.Outcome != Accepted && r.Outcome != Rejected:
		return refusal.Invalid.Errorf("outcome must be %s or %s", Accepted, Rejected)
	case b.Placement != Pending:
		return refusal.Conflict.Errorf("the bet is already %s", b.Placement)
	case b.decider != Provider:
		return refusal.Conflict.Errorf("no provider decides this bet; a worker will, when one runs")
	}
	return nil
}

// Execute implements feature.Change. The bet's workflow learns of it at its next try: a wake
// could start a second run, which would hide the answer that a signal got from the first.
func (r *Resolution) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	return r.bets.withBet(ctx, tx, r.Bet, func(w *batch, b *bet) error {
		if err := r.fits(b); err != nil {
			return err
		}
		before, basis := b.Summary, Basis{By: by.By, Reason: by.Reason}
		if r.Outcome == Accepted {
			w.accept(b, basis)
		} else {
			w.reject(b, ByStaff, basis)
		}
		if err := w.settle(ctx, b); err != nil {
			return err
		}
		return auditlog.Append(tx, by, ActionResolved, b.ID.Target(), before, b.Summary)
	})
}

// Obsolete implements feature.Change.
func (r *Resolution) Obsolete(ctx context.Context, from db.Reader, _ feature.Waiting) (string, error) {
	b, err := readBet(ctx, from, r.Bet)
	if err != nil || r.fits(b) == nil {
		return "", err
	}
	return r.fits(b).Error(), nil
}

// Retry has a pending bet's ticket tried now.
func (bs *Bets) Retry(ctx context.Context, by auditlog.Author, id ID) error {
	err := bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return bs.withBet(ctx, tx, id, func(w *batch, b *bet) error {
			if b.Placement != Pending {
				return refusal.Conflict.Errorf("the bet is already %s", b.Placement)
			}
			if b.decider == Provider {
				w.postpone(b, w.wallets[b.player].Now)
			}
			tx.AfterCommit(func() { bs.Waker.WakeRow(DecideWorkflow, int64(id)) })
			return auditlog.Append(tx, by, ActionRetried, id.Target(), b.Summary, b.Summary)
		})
	})
	if err != nil {
		return fmt.Errorf("retry bet %d: %w", id, err)
	}
	return nil
}

// MaxSignalBytes bounds a Signal's JSON.
const MaxSignalBytes = 8 << 10

// Signal is an operator's resolve signal, as they typed it: {by, reason, outcome}.
type Signal struct {
	Bet  ID     `json:"betId"`
	JSON string `json:"json"`
}

// An Asker puts a change to the back office's rule of a second person. It returns what it became, unless it was carried out.
type Asker func(ctx context.Context, by auditlog.Author, key string, change feature.Change) (waiting string, err error)

// Resolve books a signal, through ask unless that is nil. Its note begins with "resolved", "refused" or "waiting".
func (bs *Bets) Resolve(ctx context.Context, s Signal, ask Asker) (note string, err error) {
	note, err = bs.resolve(ctx, s, ask)
	if objection, refused := errors.AsType[refusal.Error](err); refused {
		return fmt.Sprint("refused: ", objection), nil
	}
	return note, err
}

func (bs *Bets) resolve(ctx context.Context, s Signal, ask Asker) (note string, _ error) {
	if len(s.JSON) > MaxSignalBytes {
		return "", refusal.Invalid.Errorf("the signal is too large: the limit is %d bytes", MaxSignalBytes)
	}
	typed, err := wire.DecodeExact[struct {
		auditlog.Author
		Outcome Placement `json:"outcome"`
	}]([]byte(s.JSON))
	if err := cmp.Or(refusal.Invalid.Wrap(err), typed.Check()); err != nil {
		return "", err
	}
	ref, err := bs.Ref(ctx, s.Bet)
	if err != nil {
		return "", err
	}
	r := &Resolution{ref, typed.Outcome}
	if ask == nil {
		err = bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return r.Execute(ctx, tx, typed.Author) })
	} else {
		note, err = ask(ctx, typed.Author, fmt.Sprintf("signal:%.24x", sha256.Sum256(fmt.Append(nil, s.Bet, s.JSON))), r)
	}
	return cmp.Or(note, fmt.Sprintf("resolved: %s, by %s", typed.Outcome, typed.By)), err
}
