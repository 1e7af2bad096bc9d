package staff

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// LoginLifetime is how long a log-in lasts: a long shift.
const LoginLifetime = 12 * time.Hour

var errNotLoggedIn = refusal.Unauthenticated.Errorf("log in first")

// Token is the proof of a log-in.
type Token string

// String keeps it out of logs and errors.
func (Token) String() string { return "[secret]" }

func digest(purpose, text string) []byte {
	sum := sha256.Sum256([]byte(purpose + ":" + text))
	return sum[:]
}

func (t Token) stored() []byte { return digest("login", string(t)) }

// CSRF is what a page must send beside the cookie. Another site can have the cookie sent, but cannot learn this.
func (t Token) CSRF() string { return hex.EncodeToString(digest("csrf", string(t))) }

// LogIn trades a member's credentials for a Token.
func (r Roster) LogIn(ctx context.Context, name string, proof Proof) (Token, error) {
	if r.NoPasswords {
		return "", refusal.Forbidden.Errorf("passwords are turned off; use single sign-on")
	}
	var token Token
	err := r.withProof(ctx, name, proof, func(_ context.Context, tx *db.Tx, m Member) error {
		token = startLogin(tx, name, m.HasFactor)
		return nil
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

func startLogin(tx *db.Tx, name string, secondFactor bool) Token {
	token := Token(rand.Text() + rand.Text())
	tx.Write(`DELETE FROM staff_login WHERE name = ? AND expires_at < NOW(6)`, name)
	tx.Write(`INSERT INTO staff_login (token_hash, name, second_factor, expires_at) VALUES (?, ?, ?, NOW(6) + INTERVAL ? SECOND)`,
		token.stored(), name, secondFactor, int(LoginLifetime.Seconds()))
	return token
}

// ChangePassword is SetPassword for a member who knows the old one.
func (r Roster) ChangePassword(ctx context.Context, name string, old, password Password, address string) error {
	sources := []guesser{atAddress(address), atName(name)}
	errWrongOld := refusal.Invalid.Wrap(wire.Fault{Field: "old", Problem: "it is wrong"}.Errorf("the old password is wrong"))
	oldHash, err := r.checkPassword(ctx, name, old, sources)
	if errors.Is(err, errWrongPassword) {
		return errWrongOld
	}
	if err != nil {
		return err
	}
	if err := r.takeBackGuess(ctx, sources); err != nil {
		return err
	}
	hash, err := password.hash(ctx)
	if err != nil {
		return err
	}
	return r.withMember(ctx, name, func(ctx context.Context, tx *db.Tx, m Member) error {
		// A reset that came while these were being hashed may be meant to keep this very caller out.
		unchanged, err := db.One(ctx, tx, db.Value[bool], `SELECT password_hash = ? FROM staff WHERE name = ?`, oldHash, name)
		if err != nil || !unchanged {
			return cmp.Or(err, errWrongOld)
		}
		return setPassword(auditlog.Author{By: name, Reason: "changed their own password"}, hash)(ctx, tx, m)
	})
}

// Login is a member who is logged in.
type Login struct {
	Member
	// RecoveryCodes is how many they have left.
	RecoveryCodes int

	token        Token
	policy       Policy
	secondFactor bool // It was shown for this log-in.
	issuer       string
}

// NeedsFactor reports whether a second factor is required of them, by their account or by the Policy.
func (l Login) NeedsFactor() bool { return l.policy.requiresFactor(l.Member) }

// MustEnrol reports whether they may do nothing but set up a second factor.
func (l Login) MustEnrol() bool { return l.NeedsFactor() && !l.secondFactor }

// Holder returns who is logged in with a token.
func (r Roster) Holder(ctx context.Context, token Token) (Login, error) {
	l, err := db.One(ctx, r.DB, func(l *Login) []any {
		return append(memberFields(&l.Member), &l.policy.FactorRequired, &l.secondFactor, &l.issuer, &l.RecoveryCodes)
	}, `
		SELECT `+memberColumns+`, staff_policy.factor_required, second_factor, COALESCE(sso_issuer, ''),
			(SELECT COUNT(*) FROM staff_recovery_code c WHERE c.name = staff.name)
		FROM staff JOIN staff_login USING (name) JOIN staff_policy
		WHERE token_hash = ? AND expires_at > NOW(6) AND enabled`, token.stored())
	if err != nil && !db.IsMissing(err) {
		return Login{}, fmt.Errorf("read a log-in: %w", err)
	}
	if err != nil || !r.wouldAdmit(l) {
		return Login{}, errNotLoggedIn
	}
	l.token = token
	return l, nil
}

// wouldAdmit reports whether what was shown for a log-in is still enough.
func (r Roster) wouldAdmit(l Login) bool {
	if l.SingleSignOn {
		return l.issuer == r.Issuer && (l.secondFactor || !l.NeedsFactor())
	}
	// During an upgrade, a process that knows of no second factor may have made the log-in.
	return !r.NoPasswords && (l.secondFactor || !l.HasFactor)
}

// LogOut ends one log-in.
func (r Roster) LogOut(ctx context.Context, token Token) error {
	if _, err := r.DB.ExecContext(ctx, `DELETE FROM staff_login WHERE token_hash = ?`, token.stored()); err != nil {
		return fmt.Errorf("end a log-in: %w", err)
	}
	return nil
}

func endLogins(tx *db.Tx, name string) { tx.Write(`DELETE FROM staff_login WHERE name = ?`, name) }

func (l Login) endOthers(tx *db.Tx) {
	tx.Write(`DELETE FROM staff_login WHERE name = ? AND token_hash <> ?`, l.Name, l.token.stored())
}
