package staff

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// SetPassword replaces a member's password, logs them out everywhere, and forgets the guesses at the old one.
// Their second factor stays.
func (r Roster) SetPassword(ctx context.Context, by auditlog.Author, name string, password Password) error {
	hash, err := password.hash(ctx)
	if err != nil {
		return err
	}
	return r.withMember(ctx, name, setPassword(by, hash))
}

// ResetPassword is SetPassword by a colleague.
func (r Roster) ResetPassword(ctx context.Context, by auditlog.Author, name string, password Password) error {
	if name == by.By { // Or an unattended browser would be enough to take the account.
		return refusal.Forbidden.Errorf("your own password changes only with the old one")
	}
	hash, err := password.hash(ctx)
	if err != nil {
		return err
	}
	return r.withMember(ctx, name, unlessAlsoReset(by, auditlog.FactorReset, "second factor", setPassword(by, hash)))
}

// ClearFactor takes away a member's second factor and recovery codes, logs them out everywhere, and forgets the guesses at them.
func (r Roster) ClearFactor(ctx context.Context, by auditlog.Author, name string) error {
	return r.withMember(ctx, name, clearFactor(by))
}

// ResetFactor is ClearFactor by a colleague.
func (r Roster) ResetFactor(ctx context.Context, by auditlog.Author, name string) error {
	if name == by.By {
		return refusal.Forbidden.Errorf("your own second factor changes only with your password and a code")
	}
	return r.withMember(ctx, name, unlessAlsoReset(by, auditlog.PasswordChanged, "password", clearFactor(by)))
}

func setPassword(by auditlog.Author, hash string) memberChange {
	return func(_ context.Context, tx *db.Tx, m Member) error {
		if m.SingleSignOn {
			return errSignsOn(m)
		}
		tx.Write(`UPDATE staff SET password_hash = ? WHERE name = ?`, hash, m.Name)
		endLogins(tx, m.Name)
		atName(m.Name).forget(tx)
		return auditlog.Append(tx, by, auditlog.PasswordChanged, target(m.Name), m, m)
	}
}

func clearFactor(by auditlog.Author) memberChange {
	return func(_ context.Context, tx *db.Tx, m Member) error {
		if err := m.checkHasFactor(); err != nil {
			return err
		}
		endLogins(tx, m.Name)
		atName(m.Name).forget(tx)
		return dropFactor(tx, by, auditlog.FactorReset, m)
	}
}

// unlessAlsoReset keeps one admin from resetting both of a colleague's credentials, and then approving in their name.
// The first reset logs the colleague out, and the day is their time to notice.
func unlessAlsoReset(by auditlog.Author, other auditlog.Action, credential string, change memberChange) memberChange {
	return func(ctx context.Context, tx *db.Tx, m Member) error {
		did, err := db.One(ctx, tx, db.Value[bool], `
			SELECT COUNT(*) > 0 FROM audit_log FORCE INDEX (audit_log_actor_action)
			WHERE actor = ? AND action = ? AND created_at > NOW(6) - INTERVAL 1 DAY AND target = ?`, by.By, other, target(m.Name))
		if err != nil {
			return err
		}
		if did {
			return refusal.Forbidden.Errorf("you reset the %s of %s in the last 24 hours, so another admin must do this", credential, m.Name)
		}
		return change(ctx, tx, m)
	}
}
