package admin

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	cookieName = "slotd_staff"
	csrfHeader = "X-CSRF-Token"
)

// openBeforeEnrolment is all that somebody may call who lacks a second factor that is required.
var openBeforeEnrolment = []string{"/api/me", "/api/logout", "/api/factor", "/api/factor/new_key"}

var crossOrigin = http.NewCrossOriginProtection()

// sameOrigin refuses a change that a browser says another origin sent. It is what guards /login, which has no CSRF token yet.
func sameOrigin(c *gin.Context) {
	if crossOrigin.Check(c.Request) != nil {
		api.Fail(c, api.Error{Status: http.StatusForbidden, Code: "forbidden", Message: "this request came from another origin"})
	}
}

// guard lets through a member with the given role, or a higher one.
func (a *Admin) guard(role staff.Role, serve handler) handler {
	return func(ctx context.Context, c call) (err error) {
		cookie, _ := c.Cookie(cookieName)
		c.token = staff.Token(cookie)
		if c.member, err = a.Roster.Holder(ctx, c.token); err != nil {
			return err
		}
		if c.Request.Method != http.MethodGet && subtle.ConstantTimeCompare([]byte(c.GetHeader(csrfHeader)), []byte(c.token.CSRF())) != 1 {
			return refusal.Forbidden.Errorf("the %s header is missing or wrong; load the page again", csrfHeader)
		}
		if c.member.MustEnrol() && !slices.Contains(openBeforeEnrolment, c.FullPath()) {
			return refusal.Forbidden.Errorf("a second factor is required of you; set it up first")
		}
		if err := c.needs(role); err != nil {
			return err
		}
		return serve(ctx, c)
	}
}

func (c call) needs(role staff.Role) error {
	if !c.member.Role.Covers(role) {
		return refusal.Forbidden.Errorf("this needs the role %s, and yours is %s", role, c.member.Role)
	}
	return nil
}

type meResponse struct {
	Name          string       `json:"name"`
	Role          staff.Role   `json:"role"`
	CSRF          string       `json:"csrf"`
	Currency      string       `json:"currency"`
	Decimals      int          `json:"decimals"`
	ApprovalLimit money.Amount `json:"approvalLimit"`
	// Currencies has them all. The three fields above are the first one's.
	Currencies []catalog.DescribedCurrency `json:"currencies"`

	SingleSignOn bool        `json:"singleSignOn"`
	Factor       factorState `json:"factor"`
}

func (a *Admin) me(ctx context.Context, c call) (meResponse, error) {
	all, err := a.currencies(ctx, c)
	if err != nil {
		return meResponse{}, err
	}
	first := all[0]
	return meResponse{
		c.member.Name, c.member.Role, c.token.CSRF(), first.Code, first.Decimals, first.ApprovalLimit, all, c.member.SingleSignOn, factorOf(c.member),
	}, nil
}

type waysIn struct {
	Password     bool `json:"password"`
	SingleSignOn bool `json:"singleSignOn"`
}

func (a *Admin) waysIn(context.Context, call) (waysIn, error) {
	return waysIn{!a.Roster.NoPasswords, a.SSO != nil}, nil
}

// proofRequest is the body, or part of it, of a call that only an account's owner may make.
type proofRequest struct {
	Password staff.Password `json:"password"`
	Code     staff.Code     `json:"code"`
}

func (c call) proof(r proofRequest) staff.Proof {
	// The peer's own address: a forwarded one is whatever the guesser says.
	return staff.Proof{Password: r.Password, Code: r.Code, Address: c.RemoteIP()}
}

type loginRequest struct {
	Name string `json:"name"`
	proofRequest
}

func (a *Admin) logIn(ctx context.Context, c call, r loginRequest) (meResponse, error) {
	token, err := a.Roster.LogIn(ctx, r.Name, c.proof(r.proofRequest))
	if err != nil {
		if !errors.Is(err, staff.ErrCodeNeeded) {
			a.Log.Warn("log-in failed", zap.String("address", c.RemoteIP()), zap.Error(err))
		}
		return meResponse{}, err
	}
	return a.admit(ctx, c, token)
}

// admit hands a new log-in to the browser.
func (a *Admin) admit(ctx context.Context, c call, token staff.Token) (me meResponse, err error) {
	c.token = token
	if c.member, err = a.Roster.Holder(ctx, token); err != nil {
		return me, err
	}
	a.Log.Info("logged in", zap.String("name", c.member.Name), zap.String("address", c.RemoteIP()))
	a.setCookie(c, cookieName, string(token), staff.LoginLifetime)
	return a.me(ctx, c)
}

func (a *Admin) logOut(ctx context.Context, c call) (done, error) {
	if err := a.Roster.LogOut(ctx, c.token); err != nil {
		return done{}, err
	}
	a.dropCookie(c, cookieName)
	return done{}, nil
}

func (a *Admin) dropCookie(c call, name string) { a.setCookie(c, name, "", -time.Second) }

func (a *Admin) setCookie(c call, name, value string, lifetime time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: name, Value: value, Path: "/api", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(a.URL, "https:"),
	})
}

type passwordRequest struct {
	Old staff.Password `json:"old"`
	New staff.Password `json:"new"`
}

// changePassword ends all of the member's log-ins, this one too.
func (a *Admin) changePassword(ctx context.Context, c call, r passwordRequest) (done, error) {
	return done{}, a.Roster.ChangePassword(ctx, c.member.Name, r.Old, r.New, c.RemoteIP())
}
