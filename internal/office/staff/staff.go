// Package staff knows who may use the back office, and in what role.
//
// MySQL holds only hashes of passwords, recovery codes and log-in tokens, and a second factor's key only sealed.
// An account is read at every request, so a new role, a disabled account or a required second factor takes effect at once.
// Whatever proves or changes a member's credentials holds the lock on their row.
package staff

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Role is what a member may do. Each has all the rights of those before it.
type Role string

// The roles.
const (
	Viewer   Role = "viewer"   // Reads.
	Operator Role = "operator" // Runs games, players and transfers.
	Admin    Role = "admin"    // Also manages merchants, staff and what games there are.
)

var roles = []Role{Viewer, Operator, Admin}

// Covers reports whether a role has the rights of another.
func (r Role) Covers(other Role) bool { return slices.Index(roles, r) >= slices.Index(roles, other) }

// Member is one of the staff.
type Member struct {
	Name string `json:"name"`
	Access
	// HasFactor says that they have set up a second factor here.
	HasFactor bool `json:"hasFactor"`
	// SingleSignOn says that they log in through a provider, and have no password.
	SingleSignOn bool `json:"singleSignOn"`
}

// Access is the part of a Member that an admin edits.
type Access struct {
	Role    Role `json:"role"`
	Enabled bool `json:"enabled"`
	// FactorRequired requires a second factor of this account, whatever the Policy says.
	FactorRequired bool `json:"factorRequired"`
}

func (a Access) check() error {
	if !slices.Contains(roles, a.Role) {
		return refusal.Invalid.Errorf("the role must be one of %q", roles)
	}
	return nil
}

// A name has no capital and no space, so it cannot pass for another, nor for "merchant 3" in the audit log.
var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._@-]{0,63}$`)

const (
	memberColumns = `name, role, enabled, staff.factor_required, factor_key IS NOT NULL, sso_subject IS NOT NULL`
	selectMember  = `SELECT ` + memberColumns + ` FROM staff `
)

func memberFields(m *Member) []any {
	return []any{&m.Name, &m.Role, &m.Enabled, &m.FactorRequired, &m.HasFactor, &m.SingleSignOn}
}

func target(name string) string { return auditlog.Target("staff", name) }

// Roster is all of the staff.
type Roster struct {
	DB *db.DB
	// Vault seals the keys of second factors.
	Vault vault.Vault
	// Issuer is the provider whose accounts may be logged in, if there is one.
	Issuer string
	// NoPasswords keeps all other accounts out.
	NoPasswords bool
}

// Members returns everyone, by name.
func (r Roster) Members(ctx context.Context) ([]Member, error) {
	all, err := db.All(ctx, r.DB, memberFields, selectMember+`ORDER BY name`)
	if err != nil {
		return nil, fmt.Errorf("list the staff: %w", err)
	}
	return all, nil
}

// Add makes an account.
func (r Roster) Add(ctx context.Context, by auditlog.Author, name string, role Role, password Password) error {
	if r.NoPasswords {
		return refusal.Conflict.Errorf("passwords are turned off, so an account is made by its first single sign-on")
	}
	m := Member{Name: name, Access: Access{Role: role, Enabled: true}}
	if !namePattern.MatchString(name) {
		return refusal.Invalid.Wrap(wire.At("name", errors.New("a name has 1 to 64 of a-z, 0-9 and . _ @ -, and starts with a letter or a digit")))
	}
	if err := m.check(); err != nil {
		return err
	}
	hash, err := password.hash(ctx)
	if err != nil {
		return err
	}
	err = r.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		tx.Insert(`staff (name, role, password_hash)`, name, role, hash)
		return auditlog.Append(tx, by, auditlog.StaffAdded, target(name), auditlog.Nothing, m)
	})
	if db.IsDuplicate(err) {
		return refusal.Conflict.Wrap(wire.At("name", fmt.Errorf("%s has an account already", name)))
	}
	if err != nil {
		return fmt.Errorf("add %s to the staff: %w", name, err)
	}
	return nil
}

// Edit changes somebody else's access. Nobody edits their own, so the last admin cannot lock everyone out.
func (r Roster) Edit(ctx context.Context, by auditlog.Author, name string, change func(*Access) error) (after Member, err error) {
	if name == by.By {
		return after, refusal.Forbidden.Errorf("another admin must change your access")
	}
	err = r.withMember(ctx, name, func(_ context.Context, tx *db.Tx, before Member) error {
		after = before
		if err := change(&after.Access); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		if err := after.check(); err != nil {
			return err
		}
		if after.SingleSignOn && after.Role != before.Role {
			return refusal.Conflict.Wrap(wire.At("role", fmt.Errorf("the role of %s follows their groups at the provider", name)))
		}
		tx.Write(`UPDATE staff SET role = ?, enabled = ?, factor_required = ? WHERE name = ?`, after.Role, after.Enabled, after.FactorRequired, name)
		if !after.Enabled {
			endLogins(tx, name)
		}
		return auditlog.Append(tx, by, auditlog.StaffEdited, target(name), before, after)
	})
	return after, err
}

// memberChange runs under the lock on a member's row.
type memberChange func(context.Context, *db.Tx, Member) error

func (r Roster) withMember(ctx context.Context, name string, change memberChange) error {
	err := r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		m, err := db.One(ctx, tx, memberFields, selectMember+`WHERE name = ? FOR UPDATE`, name)
		if db.IsMissing(err) {
			return refusal.NotFound.Errorf("%.64q has no account", name)
		}
		if err != nil {
			return err
		}
		return change(ctx, tx, m)
	})
	if err != nil {
		return fmt.Errorf("change an account: %w", err)
	}
	return nil
}

// Barred reports whether a name is that of an account which is disabled, or lacks a role.
func Barred(ctx context.Context, from db.Reader, name string, needs Role) (bool, error) {
	found, err := db.All(ctx, from, memberFields, selectMember+`WHERE name = ?`, name)
	if err != nil {
		return false, fmt.Errorf("read the account of %s: %w", name, err)
	}
	return len(found) > 0 && (!found[0].Enabled || !found[0].Role.Covers(needs)), nil
}
