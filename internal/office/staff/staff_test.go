package staff_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

type member struct {
	name     string
	password staff.Password
}

func rosterIn(t *testing.T, later time.Duration) staff.Roster {
	return staff.Roster{DB: testbed.Open(t, testbed.WithClock(t, testbed.SharedDSN(t), time.Now().Add(later)))}
}

func hire(t *testing.T) (staff.Roster, member) {
	roster, m := rosterIn(t, 0), member{testbed.Name(), staff.NewPassword()}
	require.NoError(t, roster.Add(t.Context(), testbed.Author, m.name, staff.Operator, m.password))
	return roster, m
}

func is(err error, kind refusal.Kind) bool {
	refused, ok := errors.AsType[refusal.Error](err)
	return ok && refused.Kind == kind
}

func TestLogInEndsWithTimeANewPasswordOrADisabledAccount(t *testing.T) {
	roster, m := hire(t)
	logIn := func() staff.Token {
		token, err := roster.LogIn(t.Context(), m.name, staff.Proof{Password: m.password, Address: t.Name()})
		require.NoError(t, err)
		return token
	}
	holds := func(r staff.Roster, token staff.Token) bool {
		_, err := r.Holder(t.Context(), token)
		require.True(t, err == nil || is(err, refusal.Unauthenticated), err)
		return err == nil
	}
	token := logIn()
	assert.True(t, holds(roster, token))
	assert.False(t, holds(roster, staff.Token(token.CSRF())))
	assert.False(t, holds(rosterIn(t, staff.LoginLifetime), token))
	assert.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$`, testbed.Get[string](t, roster.DB, `SELECT password_hash FROM staff WHERE name = ?`, m.name))

	require.ErrorContains(t, roster.ChangePassword(t.Context(), m.name, "a wrong guess", "a long new password", t.Name()), "old password is wrong")
	require.ErrorContains(t, roster.SetPassword(t.Context(), testbed.Author, m.name, "short"), "12 to 200")
	require.NoError(t, roster.ChangePassword(t.Context(), m.name, m.password, "a long new password", t.Name()))
	assert.False(t, holds(roster, token))
	m.password = "a long new password"

	token = logIn()
	for _, enabled := range []bool{false, true} {
		_, err := roster.Edit(t.Context(), testbed.Author, m.name, func(a *staff.Access) error { a.Enabled = enabled; return nil })
		require.NoError(t, err)
		assert.False(t, holds(roster, token))
	}
}

func TestPasswordChangeInFlightCannotUndoAReset(t *testing.T) {
	roster, m := hire(t)
	changed := make(chan error, 1)
	require.NoError(t, roster.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := tx.Change(ctx, `UPDATE staff SET password_hash = 'reset' WHERE name = ?`, m.name)
		go func() {
			changed <- roster.ChangePassword(t.Context(), m.name, m.password, "a long new password", t.Name())
		}()
		require.Eventually(t, func() bool {
			return testbed.Get[bool](t, roster.DB, `SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE info LIKE 'SELECT %FOR UPDATE' AND info LIKE CONCAT('%', ?, '%')`, m.name)
		}, db.TxTimeout, 10*time.Millisecond)
		return err
	}))
	assert.ErrorContains(t, <-changed, "old password is wrong")
	assert.Equal(t, "reset", testbed.Get[string](t, roster.DB, `SELECT password_hash FROM staff WHERE name = ?`, m.name))
}

func TestParallelGuessesGetTenTriesAndThenWait(t *testing.T) {
	roster, m := hire(t)
	var tried atomic.Int64
	testbed.Race(25, func(i int) {
		_, err := roster.LogIn(t.Context(), m.name, staff.Proof{Password: "a wrong guess", Address: fmt.Sprint(t.Name(), i)})
		if is(err, refusal.Unauthenticated) {
			tried.Add(1)
		} else {
			assert.True(t, is(err, refusal.TooMany), err)
		}
	})
	assert.EqualValues(t, 10, tried.Load())
	_, err := roster.LogIn(t.Context(), m.name, staff.Proof{Password: m.password, Address: t.Name()})
	assert.True(t, is(err, refusal.TooMany), "the right one must wait too, or the wait would tell it apart")
	_, err = rosterIn(t, 16*time.Minute).LogIn(t.Context(), m.name, staff.Proof{Password: m.password, Address: t.Name()})
	assert.NoError(t, err)
}

func TestOneAddressCannotGuessAtEveryName(t *testing.T) {
	roster, m := hire(t)
	_, unknown := roster.LogIn(t.Context(), testbed.Name(), staff.Proof{Password: "a wrong guess", Address: t.Name()})
	testbed.Exec(t, roster.DB, `UPDATE staff_guess SET guesses = 99 WHERE source = UNHEX(SHA2(?, 256))`, "address:"+t.Name())
	_, wrong := roster.LogIn(t.Context(), m.name, staff.Proof{Password: "a wrong guess", Address: t.Name()})
	assert.Equal(t, wrong, unknown, "nothing tells who has an account")
	_, err := roster.LogIn(t.Context(), m.name, staff.Proof{Password: m.password, Address: t.Name()})
	assert.True(t, is(err, refusal.TooMany), err)
}

func TestNamesAreUniqueAndNobodyEditsTheirOwnAccess(t *testing.T) {
	roster, m := hire(t)
	assert.True(t, is(roster.Add(t.Context(), testbed.Author, m.name, staff.Admin, m.password), refusal.Conflict))
	for _, name := range []string{"", "Ann", "merchant 1", "ann\n", "аnn"} {
		assert.True(t, is(roster.Add(t.Context(), testbed.Author, name, staff.Admin, m.password), refusal.Invalid), name)
	}
	_, err := roster.Edit(t.Context(), auditlog.Author{By: m.name, Reason: "ambition"}, m.name, func(a *staff.Access) error { a.Role = staff.Admin; return nil })
	assert.True(t, is(err, refusal.Forbidden), err)
}
