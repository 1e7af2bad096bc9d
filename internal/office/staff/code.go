package staff

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/pquerna/otp/hotp"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	// stepSeconds is how long an app shows one code.
	stepSeconds = 30
	// driftSteps is how far a phone's clock may be from MySQL's.
	driftSteps    = 1
	recoveryCodes = 10
)

var appCodePattern = regexp.MustCompile(`^[0-9]{6}$`)

// misread mends a recovery code that was copied by hand. None has these digits.
var misread = strings.NewReplacer("0", "o", "1", "l")

// Code is six digits from an authenticator app, or a recovery code.
type Code string

// String keeps it out of logs and errors.
func (Code) String() string { return "[secret]" }

// plain drops what is only there to be read more easily.
func (c Code) plain() string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(string(c), "-", " ")), ""))
}

func (c Code) isFromApp() bool { return appCodePattern.MatchString(c.plain()) }

// stepUnder returns the time step, near now, for which a key gives this code.
func (c Code) stepUnder(key Key, now time.Time) (step int64, found bool) {
	current := now.Unix() / stepSeconds
	// Latest first, so that a code which two steps happen to share is used up for both.
	for step := current + driftSteps; step >= current-driftSteps; step-- {
		if hotp.Validate(c.plain(), uint64(step), string(key)) {
			return step, true
		}
	}
	return 0, false
}

// stored needs no slow hash, since a recovery code has 80 random bits.
func (c Code) stored(name string) []byte {
	return digest("recovery", name+":"+misread.Replace(c.plain()))
}

// useCode accepts a code once. The caller holds the lock on the member's row.
func (r Roster) useCode(ctx context.Context, tx *db.Tx, name string, code Code) error {
	switch {
	case code.plain() == "":
		return ErrCodeNeeded
	case code.isFromApp():
		return r.useAppCode(ctx, tx, name, code)
	}
	return useRecoveryCode(ctx, tx, name, code)
}

func (r Roster) useAppCode(ctx context.Context, tx *db.Tx, name string, code Code) error {
	key, err := r.openKey(ctx, tx, name)
	if err != nil {
		return err
	}
	now, err := db.Now(ctx, tx)
	if err != nil {
		return err
	}
	step, found := code.stepUnder(key, now)
	if !found {
		return errWrongCode
	}
	fresh, err := tx.Change(ctx, `UPDATE staff SET factor_step = ? WHERE name = ? AND factor_step < ?`, step, name, step)
	if err == nil && fresh == 0 {
		return errUsedCode
	}
	return err
}

// useRecoveryCode opens no key, so it also lets a member in after SLOTD_SECRETS_KEY was lost.
func useRecoveryCode(ctx context.Context, tx *db.Tx, name string, code Code) error {
	found, err := tx.Change(ctx, `DELETE FROM staff_recovery_code WHERE name = ? AND code_hash = ?`, name, code.stored(name))
	if err != nil {
		return err
	}
	if found == 0 {
		return errWrongRecoveryCode
	}
	left, err := countRecoveryCodes(ctx, tx, name)
	if err != nil {
		return err
	}
	return auditlog.Append(tx, auditlog.Author{By: name, Reason: "used a recovery code"}, auditlog.RecoveryCodeUsed, target(name), codesLeft{left + 1}, codesLeft{left})
}

// codesLeft is what the audit log says of recovery codes.
type codesLeft struct {
	Count int `json:"recoveryCodes"`
}

func countRecoveryCodes(ctx context.Context, tx *db.Tx, name string) (int, error) {
	return db.One(ctx, tx, db.Value[int], `SELECT COUNT(*) FROM staff_recovery_code WHERE name = ?`, name)
}

func dropRecoveryCodes(tx *db.Tx, name string) {
	tx.Write(`DELETE FROM staff_recovery_code WHERE name = ?`, name)
}

func replaceRecoveryCodes(tx *db.Tx, name string) []Code {
	dropRecoveryCodes(tx, name)
	codes := make([]Code, recoveryCodes)
	for i := range codes {
		text := strings.ToLower(rand.Text())
		codes[i] = Code(fmt.Sprintf("%s-%s-%s-%s", text[:4], text[4:8], text[8:12], text[12:16]))
		tx.Insert(`staff_recovery_code (name, code_hash)`, name, codes[i].stored(name))
	}
	return codes
}
