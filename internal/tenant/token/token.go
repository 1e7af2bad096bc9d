// Package token issues and checks the JWT with which a player connects.
package token

import (
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/tracing"
)

// The errors of Check.
var (
	ErrExpired = errors.New("token expired")
	ErrInvalid = errors.New("token invalid")
)

// ErrRevoked is for callers who find that a token is of an earlier Epoch.
var ErrRevoked = errors.New("token revoked")

// Claims is what a token says. It names the player twice, as we and as the
// merchant know them, since a database restore can give a uid to somebody else.
type Claims struct {
	ID          string       `json:"-"`
	Player      ids.Player   `json:"-"`
	Merchant    ids.Merchant `json:"merchantId"`
	MerchantUID string       `json:"merchant_uid"`
	Game        ids.Game     `json:"gameId"`
	LaunchReqID string       `json:"launch_req_id"`
	ReturnURL   string       `json:"return_url,omitempty"`
	CashierURL  string       `json:"cashier_url,omitempty"`
	// Epoch is the player's when it was issued. Revoking their tokens starts another.
	Epoch int `json:"epoch,omitempty"`
	// DemoCurrency is set for a demo alone. The token outlasts its demo, and can start another.
	DemoCurrency string `json:"demo,omitempty"`
	// Visitor is the merchant_uid for which a demo was launched, if any. Their freeze stops it.
	Visitor string `json:"visitor,omitempty"`
	// Trace is the launch's span, if that was traced.
	Trace tracing.Parent `json:"traceparent,omitempty"`
	// Issued and Expires are set by Check.
	Issued  time.Time `json:"-"`
	Expires time.Time `json:"-"`
}

type jwtClaims struct {
	Claims
	jwt.RegisteredClaims
}

// Issuer holds the key.
type Issuer struct {
	Secret   string
	Lifetime time.Duration
}

// Issue signs the claims, giving them an id of its own.
func (i Issuer) Issue(pass Claims, now time.Time) (token string, expires time.Time, err error) {
	expiry := jwt.NewNumericDate(now.Add(i.Lifetime))
	token, err = jwt.NewWithClaims(jwt.SigningMethodHS256, jwtClaims{pass, jwt.RegisteredClaims{
		ID: rand.Text(), Subject: pass.Player.String(), IssuedAt: jwt.NewNumericDate(now), ExpiresAt: expiry,
	}}).SignedString([]byte(i.Secret))
	if err != nil {
		return "", time.Time{}, fmt.Errorf("sign a token: %w", err)
	}
	return token, expiry.UTC(), nil
}

// Check returns the claims of a token that we signed. Those of an expired one come with ErrExpired.
func (i Issuer) Check(token string) (Claims, error) {
	var c jwtClaims
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return []byte(i.Secret), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired())
	expired := errors.Is(err, jwt.ErrTokenExpired) // The library looks at the times only after the signature.
	player, ok := ids.Parse[ids.Player](c.Subject)
	if (err != nil && !expired) || !ok {
		return Claims{}, ErrInvalid
	}
	c.Claims.ID, c.Player, c.Expires = c.RegisteredClaims.ID, player, c.ExpiresAt.UTC()
	if c.IssuedAt != nil {
		c.Issued = c.IssuedAt.UTC()
	}
	if expired {
		return c.Claims, ErrExpired
	}
	return c.Claims, nil
}
