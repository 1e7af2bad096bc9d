package staff

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

var (
	errNoGroup        = refusal.Forbidden.Errorf("you are in none of the groups that may use this back office")
	errDisabled       = refusal.Forbidden.Errorf("your account here is disabled")
	errNoSecondFactor = refusal.Forbidden.Errorf("a second factor is required, and the provider did not say that you used one")
	errSignOnUsed     = refusal.Unauthenticated.Errorf("this sign-on has been used; start again")
)

func errSignsOn(m Member) error {
	return refusal.Conflict.Errorf("the account of %s uses single sign-on, so its password and second factor are the provider's", m.Name)
}

// Identity is what the Roster's Issuer has vouched for, in one sign-on.
type Identity struct {
	// Subject alone says whose account it is.
	Subject string
	// Name only suggests one for a new account, since people can often choose theirs.
	Name string
	// Role is what their groups give them, or "".
	Role         Role
	SecondFactor bool
	// Nonce tells this sign-on from every other.
	Nonce string
}

// SignOn trades an Identity for a Token, once. It makes their account if they have none, and gives it their role.
func (r Roster) SignOn(ctx context.Context, id Identity) (Token, error) {
	if err := r.countGuess(ctx, []guesser{{digest("sign-on", id.Nonce), 1, guessWindow, errSignOnUsed}}); err != nil {
		return "", err
	}
	var token Token
	var refused error // It is no error of the transaction, since a role that they have lost must stay lost.
	err := r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		// So that two first sign-ons make one account for one person, and two names for two.
		if err := tx.LockNamed(ctx, "sign-ons"); err != nil {
			return err
		}
		policy, err := db.One(ctx, tx, policyFields, selectPolicy)
		if err != nil {
			return err
		}
		m, err := db.One(ctx, tx, memberFields, selectMember+`WHERE sso_issuer = ? AND sso_subject = ? FOR UPDATE`, r.Issuer, id.Subject)
		isNew := db.IsMissing(err)
		if isNew {
			m, err = Member{Access: Access{Role: id.Role, Enabled: true}, SingleSignOn: true}, nil
		}
		if err != nil {
			return err
		}
		refused = id.whyRefused(m, policy)
		switch {
		case !isNew:
			err = followGroups(tx, m, id.Role)
		case refused == nil:
			m.Name, err = r.addIdentity(ctx, tx, m, id)
		}
		if err == nil && refused == nil {
			token = startLogin(tx, m.Name, id.SecondFactor)
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("store a sign-on: %w", err)
	}
	return token, refused
}

func (id Identity) whyRefused(m Member, policy Policy) error {
	switch {
	case !m.Enabled:
		return errDisabled
	case id.Role == "":
		return errNoGroup
	case policy.requiresFactor(m) && !id.SecondFactor:
		return errNoSecondFactor
	}
	return nil
}

func byProvider(reason string) auditlog.Author {
	return auditlog.Author{By: "single sign-on", Reason: reason}
}

// followGroups leaves somebody who is in no group as a viewer, which closes their waiting requests.
func followGroups(tx *db.Tx, before Member, role Role) error {
	by := byProvider("their groups at the provider have changed")
	if role == "" {
		endLogins(tx, before.Name)
		role, by = Viewer, byProvider("they are in none of the groups any more")
	}
	if role == before.Role {
		return nil
	}
	after := before
	after.Role = role
	tx.Write(`UPDATE staff SET role = ? WHERE name = ?`, role, before.Name)
	return auditlog.Append(tx, by, auditlog.StaffEdited, target(before.Name), before, after)
}

func (r Roster) addIdentity(ctx context.Context, tx *db.Tx, m Member, id Identity) (name string, err error) {
	if m.Name, err = freeName(ctx, tx, id.Name); err != nil {
		return "", err
	}
	tx.Insert(`staff (name, role, password_hash, sso_issuer, sso_subject)`, m.Name, m.Role, "", r.Issuer, id.Subject)
	by := byProvider(fmt.Sprintf("the first sign-on of subject %s at %s", id.Subject, r.Issuer))
	return m.Name, auditlog.Append(tx, by, auditlog.StaffAdded, target(m.Name), auditlog.Nothing, m)
}

var notInAName = regexp.MustCompile(`[^a-z0-9._@-]+`)

// freeName returns the nearest name to the wanted one that fits namePattern, and that nobody has.
func freeName(ctx context.Context, tx *db.Tx, wanted string) (string, error) {
	const roomForNumber = 8
	base := cmp.Or(strings.Trim(notInAName.ReplaceAllString(strings.ToLower(wanted), "-"), "._@-"), "member")
	base = base[:min(len(base), 64-roomForNumber)]
	for name, n := base, 2; ; name, n = fmt.Sprint(base, "-", n), n+1 {
		taken, err := db.One(ctx, tx, db.Value[bool], `SELECT COUNT(*) > 0 FROM staff WHERE name = ?`, name)
		if err != nil || (!taken && name != "slotd") { // The audit log has that name for what nobody did by hand.
			return name, err
		}
	}
}
