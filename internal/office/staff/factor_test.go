package staff_test

import (
	"bytes"
	"image/png"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const step = 30 * time.Second

// enrolledAt is far from this machine's time, so only MySQL's clock can make a code right.
var enrolledAt = time.Date(2031, 5, 5, 12, 0, 10, 0, time.UTC)

// owner is a member who set up a second factor at enrolledAt.
type owner struct {
	member
	t        *testing.T
	dsn      string
	key      staff.Key
	recovery []staff.Code
}

func enrol(t *testing.T, dsn string) *owner {
	o := &owner{member: member{testbed.Name(), staff.NewPassword()}, t: t, dsn: dsn}
	roster := o.rosterAt(0)
	require.NoError(t, roster.Add(t.Context(), testbed.Author, o.name, staff.Operator, o.password))
	made, err := staff.MakeKey("slotd", o.name)
	require.NoError(t, err)
	o.key = made.Key
	o.recovery, err = roster.Enrol(t.Context(), o.loggedIn(roster, ""), o.proof(""), o.key, o.codeAt(0))
	require.NoError(t, err)
	return o
}

func (o *owner) rosterAt(later time.Duration) staff.Roster {
	return staff.Roster{DB: testbed.Open(o.t, testbed.WithClock(o.t, o.dsn, enrolledAt.Add(later))), Vault: vault.Vault{"old"}}
}

func (o *owner) codeAt(later time.Duration) staff.Code {
	code, err := totp.GenerateCode(string(o.key), enrolledAt.Add(later))
	require.NoError(o.t, err)
	return staff.Code(code)
}

func (o *owner) proof(code staff.Code) staff.Proof {
	return staff.Proof{Password: o.password, Code: code, Address: o.name}
}

func (o *owner) try(r staff.Roster, code staff.Code) error {
	_, err := r.LogIn(o.t.Context(), o.name, o.proof(code))
	return err
}

func (o *owner) loggedIn(r staff.Roster, code staff.Code) staff.Login {
	token, err := r.LogIn(o.t.Context(), o.name, o.proof(code))
	require.NoError(o.t, err)
	login, err := r.Holder(o.t.Context(), token)
	require.NoError(o.t, err)
	return login
}

func TestCodeGoesByMySQLsClockWithOneStepOfDrift(t *testing.T) {
	o := enrol(t, testbed.SharedDSN(t))
	assert.ErrorContains(t, o.try(o.rosterAt(0), o.codeAt(0)), "has been used", "by the enrolment")

	roster := o.rosterAt(time.Hour)
	assert.ErrorIs(t, o.try(roster, ""), staff.ErrCodeNeeded)
	assert.ErrorContains(t, o.try(roster, o.codeAt(time.Hour-2*step)), "code is wrong")
	assert.ErrorContains(t, o.try(roster, o.codeAt(time.Hour+2*step)), "code is wrong")
	assert.NoError(t, o.try(roster, o.codeAt(time.Hour-step)))
	spaced := o.codeAt(time.Hour + step)
	assert.NoError(t, o.try(roster, spaced[:3]+" "+spaced[3:]))
	assert.ErrorContains(t, o.try(roster, o.codeAt(time.Hour)), "has been used", "it is older than one that was accepted")
}

func TestCodeIsAcceptedOnceHoweverManySendItAtOnce(t *testing.T) {
	for kind, pick := range map[string]func(*owner) staff.Code{
		"from the app": func(o *owner) staff.Code { return o.codeAt(step) },
		"for recovery": func(o *owner) staff.Code { return o.recovery[4] },
	} {
		o := enrol(t, testbed.SharedDSN(t))
		roster, code := o.rosterAt(0), pick(o)
		var admitted atomic.Int64
		testbed.Race(6, func(int) {
			if err := o.try(roster, code); err == nil {
				admitted.Add(1)
			} else {
				assert.True(t, is(err, refusal.Unauthenticated), err)
			}
		})
		assert.EqualValues(t, 1, admitted.Load(), kind)
	}
}

func TestRecoveryCodesAreTheirOwnersUntilRenewed(t *testing.T) {
	o, other := enrol(t, testbed.SharedDSN(t)), enrol(t, testbed.SharedDSN(t))
	roster := o.rosterAt(0)
	assert.ErrorContains(t, o.try(roster, other.recovery[0]), "code is wrong")
	_, err := roster.LogIn(t.Context(), o.name, staff.Proof{Password: "a wrong guess", Code: o.recovery[0], Address: o.name})
	require.ErrorContains(t, err, "password is wrong")

	byHand := strings.NewReplacer("-", "", "o", "0", "l", "1").Replace(string(o.recovery[0]))
	login := o.loggedIn(roster, staff.Code(strings.ToUpper(byHand)))
	assert.Equal(t, 9, login.RecoveryCodes)
	renewed, err := roster.RenewRecoveryCodes(t.Context(), login, o.proof(o.recovery[1]))
	require.NoError(t, err)
	assert.ErrorContains(t, o.try(roster, o.recovery[2]), "code is wrong")
	assert.Equal(t, 9, o.loggedIn(roster, renewed[0]).RecoveryCodes)
}

func TestWrongCodesCountAsGuessesAndANewPasswordBuysNoMoreThanThirtyADay(t *testing.T) {
	o := enrol(t, testbed.SharedDSN(t))
	roster := o.rosterAt(0)
	require.ErrorIs(t, o.try(roster, ""), staff.ErrCodeNeeded, "which is no guess")
	for range 3 {
		for range 10 {
			require.ErrorContains(t, o.try(roster, o.codeAt(time.Hour)), "code is wrong")
		}
		require.ErrorContains(t, o.try(roster, o.codeAt(step)), "try again in 15 minutes")
		require.NoError(t, roster.SetPassword(t.Context(), testbed.Author, o.name, o.password))
	}
	later := o.rosterAt(23 * time.Hour)
	for range 10 {
		assert.ErrorContains(t, o.try(later, o.codeAt(23*time.Hour)), "too many wrong codes in a day")
	}
	assert.NoError(t, o.try(later, o.recovery[0]), "those were no guesses")
	assert.NoError(t, o.try(o.rosterAt(25*time.Hour), o.codeAt(25*time.Hour)))
}

func TestOneAdminCannotResetBothCredentialsInADay(t *testing.T) {
	ann, bob := auditlog.Author{By: "ann", Reason: "asked"}, auditlog.Author{By: "bob", Reason: "asked"}
	o := enrol(t, testbed.SharedDSN(t))
	require.NoError(t, o.rosterAt(0).ResetPassword(t.Context(), ann, o.name, o.password))
	assert.ErrorIs(t, o.try(o.rosterAt(0), ""), staff.ErrCodeNeeded, "a new password leaves the second factor")

	roster := o.rosterAt(23 * time.Hour)
	require.ErrorContains(t, roster.ResetFactor(t.Context(), ann, o.name), "another admin")
	require.NoError(t, roster.ResetFactor(t.Context(), bob, o.name))
	require.ErrorContains(t, roster.ResetPassword(t.Context(), bob, o.name, o.password), "another admin")
	assert.Zero(t, o.loggedIn(roster, "").RecoveryCodes)
	assert.NoError(t, o.rosterAt(48*time.Hour).ResetPassword(t.Context(), bob, o.name, o.password))
}

func TestLogInThatShowedNoCodeDoesNotOpenAnAccountWithAFactor(t *testing.T) {
	o := enrol(t, testbed.SharedDSN(t))
	roster := o.rosterAt(0)
	// As the release before second factors stores one.
	testbed.Exec(t, roster.DB, `INSERT INTO staff_login (token_hash, name, expires_at) VALUES (UNHEX(SHA2(?, 256)), ?, NOW(6) + INTERVAL 1 HOUR)`, "login:"+o.name, o.name)
	_, err := roster.Holder(t.Context(), staff.Token(o.name))
	assert.True(t, is(err, refusal.Unauthenticated), err)

	require.NoError(t, roster.ClearFactor(t.Context(), testbed.Author, o.name))
	_, err = roster.Holder(t.Context(), staff.Token(o.name))
	assert.True(t, is(err, refusal.Unauthenticated), "nor does it come to life with a reset")
}

func TestResealMovesKeysToTheNewSecretAndNamesThoseThatItCannotOpen(t *testing.T) {
	dsn := testbed.DSN(t)
	o, damaged := enrol(t, dsn), enrol(t, dsn)
	roster := o.rosterAt(0)
	testbed.Exec(t, roster.DB, `UPDATE staff SET factor_key = ? WHERE name = ?`,
		testbed.Get[[]byte](t, roster.DB, `SELECT factor_key FROM staff WHERE name = ?`, o.name), damaged.name)

	roster.Vault = vault.Vault{"new"}
	require.ErrorIs(t, o.try(roster, o.codeAt(step)), vault.ErrWrongKey)
	require.NoError(t, o.try(roster, o.recovery[0]), "a recovery code needs no key")

	roster.Vault = vault.Vault{"new", "old"}
	count, err := roster.Reseal(t.Context())
	assert.Equal(t, 1, count)
	assert.ErrorContains(t, err, damaged.name)
	roster.Vault = vault.Vault{"new"}
	assert.NoError(t, o.try(roster, o.codeAt(step)))
}

func TestNewKeyComesInEachFormThatAnAppTakes(t *testing.T) {
	made, err := staff.MakeKey("slotd office.example", "ann@example.com")
	require.NoError(t, err)
	assert.Equal(t, "otpauth://totp/slotd%20office.example:ann@example.com?algorithm=SHA1&digits=6&issuer=slotd%20office.example&period=30&secret="+string(made.Key), made.URL)
	_, err = png.Decode(bytes.NewReader(made.QR))
	assert.NoError(t, err)
}
