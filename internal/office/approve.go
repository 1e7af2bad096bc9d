package office

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var errKeyUsed = errors.New("the key is used")

// submit stores a request, and carries it out unless it needs a second person.
// The same key again returns that request as it now stands, if the details are the same.
func (o *Office) submit(ctx context.Context, by auditlog.Author, key string, kind Kind, details order) (Request, error) {
	if err := cmp.Or(by.Check(), refusal.Invalid.Wrap(wire.CheckLength("key", key, 1, 64))); err != nil {
		return Request{}, err
	}
	encoded, err := json.Marshal(details)
	if err != nil {
		return Request{}, fmt.Errorf("encode a request: %w", err)
	}
	asked := Request{Key: key, Kind: kind, Details: encoded, Status: Waiting, Asked: by}
	err = o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return o.ask(ctx, tx, asked, details) })
	if err != nil && !errors.Is(err, errKeyUsed) {
		return Request{}, fmt.Errorf("make a request of kind %s: %w", kind, err)
	}
	stored, err := findRequest(ctx, o.DB, "staff_request_once", `r.request_key = ?`, key)
	if err != nil {
		return Request{}, err
	}
	// Decoded and encoded again, since MySQL puts the keys in an order of its own.
	earlier, err := o.orderOf(stored)
	if err != nil {
		return Request{}, err
	}
	if same, err := json.Marshal(earlier); err != nil || stored.Kind != kind || !bytes.Equal(same, encoded) {
		return Request{}, refusal.Conflict.Errorf("this key belongs to request %d, which asks for something else", stored.ID)
	}
	return o.withOthers(ctx, stored)
}

func (o *Office) ask(ctx context.Context, tx *db.Tx, r Request, details order) (err error) {
	if r.Concerns.Merchant, r.Concerns.Player, err = details.concerns(ctx, tx); err != nil {
		return err
	}
	r.ID, err = tx.InsertForID(ctx, `
		INSERT INTO staff_request (request_key, kind, details, status, asked_by, reason, merchant_id, uid) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		r.Key, r.Kind, string(r.Details), r.Status, r.Asked.By, r.Asked.Reason, r.Concerns.Merchant, r.Concerns.Player)
	if db.IsDuplicate(err) {
		return errKeyUsed
	}
	if err != nil {
		return err
	}
	needsSecond, err := details.validate(ctx, o, tx, r)
	if err != nil {
		return err
	}
	if needsSecond {
		return auditlog.Append(tx, r.Asked, auditlog.Asked, r.target(), auditlog.Nothing, r.logged())
	}
	r.Status = Done
	r.saveDecision(tx)
	return details.execute(ctx, o, tx, r)
}

// Approve carries out somebody else's request. If that is refused, as things now stand, the request goes on waiting.
// It refuses to pay a player an amount that they have had in the last 24 hours.
func (o *Office) Approve(ctx context.Context, by auditlog.Author, id int64) (Request, error) {
	return o.ApproveAs(ctx, by, id, Choices{})
}

// Choices are what an approver may add to a request. Each is ignored by the kinds that it does not concern.
type Choices struct {
	// Repeat says that a second payment of the same amount to one player is meant.
	Repeat bool `json:"repeat"`
	// Delisted keeps a new game from merchants until somebody lists it.
	Delisted bool `json:"delisted"`
}

// ApproveAs is Approve with the approver's choices.
func (o *Office) ApproveAs(ctx context.Context, by auditlog.Author, id int64, choices Choices) (Request, error) {
	if err := o.closeIfObsolete(ctx, id); err != nil {
		return Request{}, err
	}
	return o.decide(ctx, by, id, Done, auditlog.Approved, func(ctx context.Context, tx *db.Tx, r Request) error {
		// Whoever sends a signal types their own name.
		if strings.EqualFold(strings.TrimSpace(r.Asked.By), by.By) {
			return refusal.Forbidden.Errorf("you asked for this, so somebody else must approve it")
		}
		// It may have become so since that look.
		if why, err := o.whyObsolete(ctx, tx, r); err != nil || why != "" {
			return cmp.Or(err, refusal.Conflict.Errorf("%s", why))
		}
		details, err := o.orderOf(r)
		if err != nil {
			return err
		}
		switch details := details.(type) {
		case *Adjustment:
			if err := details.checkRepeat(ctx, tx, r, choices.Repeat); err != nil {
				return err
			}
		case *NewMath:
			details.delisted = choices.Delisted
		}
		r.Asked.Approved = auditlog.Approval{Approver: by.By, Request: r.ID}
		return details.execute(ctx, o, tx, r)
	})
}

// Reject ends a request. Its asker may, too.
func (o *Office) Reject(ctx context.Context, by auditlog.Author, id int64) (Request, error) {
	return o.decide(ctx, by, id, Rejected, auditlog.Rejected, func(context.Context, *db.Tx, Request) error { return nil })
}

func (o *Office) decide(ctx context.Context, by auditlog.Author, id int64, status Status, action auditlog.Action, do func(context.Context, *db.Tx, Request) error) (Request, error) {
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		r, err := lockRequest(ctx, tx, id)
		switch {
		case err != nil:
			return err
		case r.Status == Closed:
			return refusal.Conflict.Errorf("request %d is closed: %s", id, r.Decided.Reason)
		case r.Status != Waiting:
			return refusal.Conflict.Errorf("request %d is already %s", id, r.Status)
		}
		before := r.logged()
		r.Status, r.Decided = status, by
		if err := cmp.Or(by.Check(), do(ctx, tx, r)); err != nil {
			return err
		}
		r.saveDecision(tx)
		return auditlog.Append(tx, by, action, r.target(), before, r.logged())
	})
	if err != nil {
		return Request{}, fmt.Errorf("decide request %d: %w", id, err)
	}
	return o.Request(ctx, id)
}

// saveDecision stores a request that has stopped waiting.
func (r Request) saveDecision(tx *db.Tx) {
	tx.Write(`UPDATE staff_request SET status = ?, decided_by = ?, decision_reason = ?, decided_at = NOW(6) WHERE id = ?`,
		r.Status, r.Decided.By, r.Decided.Reason, r.ID)
	if r.Kind == KindMath {
		tx.Write(`UPDATE math_upload SET study_at = NULL WHERE request_id = ?`, r.ID)
	}
}

type loggedRequest struct {
	Kind    Kind           `json:"kind"`
	Details jsontext.Value `json:"details"`
	Status  Status         `json:"status"`
}

func (r Request) logged() loggedRequest { return loggedRequest{r.Kind, r.Details, r.Status} }
