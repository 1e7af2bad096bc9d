package staff

import (
	"context"
	"errors"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var errWrongFirstCode = refusal.Invalid.Wrap(wire.Fault{Field: "firstCode", Problem: "it is wrong. Check that the app has this key, and the phone the right time"}.
	Errorf("the first code is not one that this key gives now"))

// Enrol makes a key the member's second factor, in place of any that they have, and ends their other log-ins.
// The first code shows that their app has the key. It returns their recovery codes.
func (r Roster) Enrol(ctx context.Context, l Login, proof Proof, key Key, first Code) ([]Code, error) {
	if !keyPattern.MatchString(string(key)) {
		return nil, refusal.Invalid.Wrap(wire.At("key", errors.New("a key has 32 of A-Z and 2-7")))
	}
	var codes []Code
	err := r.withOwnProof(ctx, l, proof, func(ctx context.Context, tx *db.Tx, before Member) error {
		now, err := db.Now(ctx, tx)
		if err != nil {
			return err
		}
		step, found := first.stepUnder(key, now)
		if !found {
			return errWrongFirstCode
		}
		if err := r.storeKey(tx, l.Name, key); err != nil {
			return err
		}
		tx.Write(`UPDATE staff SET factor_step = ? WHERE name = ?`, step, l.Name)
		codes = replaceRecoveryCodes(tx, l.Name)
		l.endOthers(tx)
		tx.Write(`UPDATE staff_login SET second_factor = TRUE WHERE token_hash = ?`, l.token.stored())
		atAppCodes(l.Name).forget(tx)

		after, by := before, auditlog.Author{By: l.Name, Reason: "set up their own second factor"}
		after.HasFactor = true
		if before.HasFactor {
			by.Reason = "replaced their own second factor"
		}
		return auditlog.Append(tx, by, auditlog.FactorEnrolled, target(l.Name), before, after)
	})
	if err != nil {
		return nil, err
	}
	return codes, nil
}

// RenewRecoveryCodes replaces all of a member's.
func (r Roster) RenewRecoveryCodes(ctx context.Context, l Login, proof Proof) ([]Code, error) {
	var codes []Code
	err := r.withOwnProof(ctx, l, proof, func(ctx context.Context, tx *db.Tx, m Member) error {
		if err := m.checkHasFactor(); err != nil {
			return err
		}
		left, err := countRecoveryCodes(ctx, tx, l.Name)
		if err != nil {
			return err
		}
		codes = replaceRecoveryCodes(tx, l.Name)
		by := auditlog.Author{By: l.Name, Reason: "renewed their own recovery codes"}
		return auditlog.Append(tx, by, auditlog.RecoveryCodesRenewed, target(l.Name), codesLeft{left}, codesLeft{len(codes)})
	})
	if err != nil {
		return nil, err
	}
	return codes, nil
}

// RemoveFactor takes away a member's own second factor, unless one is required, and ends their other log-ins.
func (r Roster) RemoveFactor(ctx context.Context, l Login, proof Proof) error {
	return r.withOwnProof(ctx, l, proof, func(_ context.Context, tx *db.Tx, m Member) error {
		if err := m.checkHasFactor(); err != nil {
			return err
		}
		if l.policy.requiresFactor(m) {
			return refusal.Conflict.Errorf("a second factor is required of you, so you can only replace it")
		}
		l.endOthers(tx)
		tx.Write(`UPDATE staff_login SET second_factor = FALSE WHERE token_hash = ?`, l.token.stored())
		return dropFactor(tx, auditlog.Author{By: l.Name, Reason: "removed their own second factor"}, auditlog.FactorRemoved, m)
	})
}

// checkHasFactor refuses a change to a second factor that is not there.
func (m Member) checkHasFactor() error {
	switch {
	case m.SingleSignOn:
		return errSignsOn(m)
	case !m.HasFactor:
		return refusal.Conflict.Errorf("the account of %s has no second factor", m.Name)
	}
	return nil
}

func dropFactor(tx *db.Tx, by auditlog.Author, action auditlog.Action, before Member) error {
	tx.Write(`UPDATE staff SET factor_key = NULL WHERE name = ?`, before.Name)
	dropRecoveryCodes(tx, before.Name)
	atAppCodes(before.Name).forget(tx)
	after := before
	after.HasFactor = false
	return auditlog.Append(tx, by, action, target(before.Name), before, after)
}
