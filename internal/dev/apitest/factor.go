package apitest

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/office/staff"
)

// Factor is a second factor, as its owner has it.
type Factor struct {
	Key           staff.Key `json:"-"`
	RecoveryCodes []string  `json:"recoveryCodes"`
}

// CodeAt returns what an app with the key shows at a time.
func CodeAt(t *testing.T, key staff.Key, at time.Time) string {
	code, err := totp.GenerateCode(string(key), at)
	require.NoError(t, err)
	return code
}

// NextCode returns the code of the coming time step, which is accepted once after an enrolment without a wait.
func (f Factor) NextCode(t *testing.T) string {
	return CodeAt(t, f.Key, time.Now().Add(30*time.Second))
}

// Enrolment returns a new key, and the body that sets it up.
func (s Staff) Enrolment() (staff.Key, Object) {
	s.T.Helper()
	key := BodyAs[staff.NewKey](s.Get("/factor/new_key")).Key
	return key, Object{"password": s.Password, "key": string(key), "firstCode": CodeAt(s.T, key, time.Now())}
}

// Enrol sets up a second factor.
func (s Staff) Enrol() Factor {
	s.T.Helper()
	key, body := s.Enrolment()
	f := BodyAs[Factor](s.Send(http.MethodPost, "/factor", body))
	f.Key = key
	return f
}

// TryCode sends the name, the password and a code.
func (s Staff) TryCode(code string) Reply {
	s.T.Helper()
	return s.Send(http.MethodPost, "/login", Object{"name": s.Name, "password": s.Password, "code": code})
}

// BeginSignOn returns a browser that has been to a provider, and what it brings back.
func (s Staff) BeginSignOn(p *IdentityProvider) (Staff, Object) {
	s.T.Helper()
	reply := s.Send(http.MethodPost, "/login/sso/begin")
	return s.withCookieOf(reply), p.Approve(fmt.Sprint(BodyAs[Object](reply)["url"]))
}

// TrySignOn goes through a whole sign-on, as somebody with these claims.
func (s Staff) TrySignOn(p *IdentityProvider, claims Object) Reply {
	s.T.Helper()
	p.Next(claims)
	browser, callback := s.BeginSignOn(p)
	return browser.Send(http.MethodPost, "/login/sso/finish", callback)
}
