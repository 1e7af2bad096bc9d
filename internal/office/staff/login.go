package staff

import (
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

var (
	errWrongPassword = refusal.Unauthenticated.Errorf("the name or the password is wrong")
	errNotLoggedIn   = refusal.Unauthenticated.Errorf("log in first")
)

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

// LogIn trades a password for a Token.
func (r Roster) LogIn(ctx context.Context, name string, password Password, address string) (Token, error) {
	hash, err := r.verify(ctx, name, password, address)
	if err != nil {
		return "", err
	}
	token := Token(rand.Text() + rand.Text())
	err = r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		// The password may have been replaced while it was being hashed.
		if _, err := db.One(ctx, tx, db.Value[string], `SELECT name FROM staff WHERE name = ? AND password_hash = ? FOR UPDATE`, name, hash); err != nil {
			return err
		}
		tx.Write(`DELETE FROM staff_login WHERE name = ? AND expires_at < NOW(6)`, name)
		tx.Write(`INSERT INTO staff_login (token_hash, name, expires_at) VALUES (?, ?, NOW(6) + INTERVAL ? SECOND)`,
			token.stored(), name, int(LoginLifetime.Seconds()))
		return nil
	})
	if db.IsMissing(err) {
		return "", errWrongPassword
	}
	if err != nil {
		return "", fmt.Errorf("store a log-in: %w", err)
	}
	return token, nil
}

// verify counts a guess before it looks at it, so that many at once get no further than many in turn.
func (r Roster) verify(ctx context.Context, name string, password Password, address string) (hash string, err error) {
	sources := []guesser{atAddress(address), atName(name)}
	if err := r.countGuess(ctx, sources); err != nil {
		return "", err
	}
	hash, err = db.One(ctx, r.DB, db.Value[string], `SELECT password_hash FROM staff WHERE name = ? AND enabled`, name)
	if err != nil && !db.IsMissing(err) {
		return "", fmt.Errorf("read an account: %w", err)
	}
	if right, err := password.matches(ctx, hash); err != nil {
		return "", err
	} else if !right {
		return "", errWrongPassword
	}
	return hash, r.takeBackGuess(ctx, sources)
}

// ChangePassword is SetPassword for a member who knows the old one.
func (r Roster) ChangePassword(ctx context.Context, name string, old, password Password, address string) error {
	if _, err := r.verify(ctx, name, old, address); errors.Is(err, errWrongPassword) {
		return refusal.Invalid.Wrap(wire.Fault{Field: "old", Problem: "it is wrong"}.Errorf("the old password is wrong"))
	} else if err != nil {
		return err
	}
	return r.SetPassword(ctx, auditlog.Author{By: name, Reason: "changed their own password"}, name, password)
}

// Holder returns who is logged in with a token.
func (r Roster) Holder(ctx context.Context, token Token) (Member, error) {
	m, err := db.One(ctx, r.DB, memberFields,
		selectMember+`JOIN staff_login USING (name) WHERE token_hash = ? AND expires_at > NOW(6) AND enabled`, token.stored())
	if db.IsMissing(err) {
		return m, errNotLoggedIn
	}
	if err != nil {
		return m, fmt.Errorf("read a log-in: %w", err)
	}
	return m, nil
}

// LogOut ends one log-in.
func (r Roster) LogOut(ctx context.Context, token Token) error {
	if _, err := r.DB.ExecContext(ctx, `DELETE FROM staff_login WHERE token_hash = ?`, token.stored()); err != nil {
		return fmt.Errorf("end a log-in: %w", err)
	}
	return nil
}

func endLogins(tx *db.Tx, name string) { tx.Write(`DELETE FROM staff_login WHERE name = ?`, name) }
