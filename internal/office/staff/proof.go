package staff

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

var (
	errWrongPassword = refusal.Unauthenticated.Errorf("the name or the password is wrong")
	errWrongCode     = codeRefusal("it is wrong", "the code is wrong")
	errUsedCode      = codeRefusal("it has been used. Wait for the next", "the code has been used; wait for the next")
	// A used recovery code is deleted, so it looks like any wrong one.
	errWrongRecoveryCode = codeRefusal("it is wrong, or has been used", "the code is wrong, or has been used")

	// ErrCodeNeeded answers the right password of an account that has a second factor.
	ErrCodeNeeded = codeRefusal("it is needed", "this account also needs a code from its authenticator app, or a recovery code")
)

func codeRefusal(problem, message string) error {
	return refusal.Unauthenticated.Wrap(wire.Fault{Field: "code", Problem: problem}.Wrap(errors.New(message)))
}

// Proof is what somebody offers to show that an account is theirs.
type Proof struct {
	Password Password
	// Code is needed if the account has a second factor.
	Code Code
	// Address is where they call from.
	Address string
}

// withProof makes a change if the proof is good. Its code is used up only if the change is made.
func (r Roster) withProof(ctx context.Context, name string, proof Proof, change memberChange) error {
	sources := []guesser{atAddress(proof.Address), atName(name)}
	hash, err := r.checkPassword(ctx, name, proof.Password, sources)
	if err != nil {
		return err
	}
	if proof.Code.isFromApp() { // Only now, so that a stranger cannot use up the day's.
		if err := r.countGuess(ctx, []guesser{atAppCodes(name)}); err != nil {
			_ = r.takeBackGuess(ctx, sources) // Nothing was guessed, and a recovery code must still get its turn.
			return err
		}
		sources = append(sources, atAppCodes(name))
	}
	err = r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		// The password may have been replaced while it was being hashed.
		m, err := db.One(ctx, tx, memberFields, selectMember+`WHERE name = ? AND password_hash = ? AND enabled FOR UPDATE`, name, hash)
		if db.IsMissing(err) {
			return errWrongPassword
		}
		if err == nil && m.HasFactor {
			err = r.useCode(ctx, tx, name, proof.Code)
		}
		if err != nil {
			return err
		}
		return change(ctx, tx, m)
	})
	if !errors.Is(err, errWrongCode) && !errors.Is(err, errUsedCode) && !errors.Is(err, errWrongRecoveryCode) {
		// A failure here costs one guess, which must not hide a change that was made.
		_ = r.takeBackGuess(ctx, sources)
	}
	if err != nil {
		return fmt.Errorf("act on a proof of identity: %w", err)
	}
	return nil
}

// withOwnProof is withProof for somebody who is logged in, to whom a bad proof is a fault in a form.
func (r Roster) withOwnProof(ctx context.Context, l Login, proof Proof, change memberChange) error {
	if l.SingleSignOn {
		return errSignsOn(l.Member)
	}
	err := r.withProof(ctx, l.Name, proof, change)
	if errors.Is(err, errWrongPassword) {
		return refusal.Invalid.Wrap(wire.Fault{Field: "password", Problem: "it is wrong"}.Errorf("the password is wrong"))
	}
	if refused, ok := errors.AsType[refusal.Error](err); ok && refused.Kind == refusal.Unauthenticated {
		return refusal.Invalid.Wrap(refused.Unwrap())
	}
	return err
}

// checkPassword counts a guess before it looks at it, so that many at once get no further than many in turn.
func (r Roster) checkPassword(ctx context.Context, name string, password Password, sources []guesser) (hash string, err error) {
	if err := r.countGuess(ctx, sources); err != nil {
		return "", err
	}
	hash, err = db.One(ctx, r.DB, db.Value[string], `SELECT password_hash FROM staff WHERE name = ? AND enabled AND sso_subject IS NULL`, name)
	if err != nil && !db.IsMissing(err) {
		return "", fmt.Errorf("read an account: %w", err)
	}
	if right, err := password.matches(ctx, hash); err != nil {
		return "", err
	} else if !right {
		return "", errWrongPassword
	}
	return hash, nil
}
