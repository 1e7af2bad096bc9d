package token

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/slotd/slotd/internal/base/ids"
)

// ReplayLifetime is how long a replay link lasts.
const ReplayLifetime = 24 * time.Hour

// ReplayClaims lets whoever holds it watch one round, and do nothing else. Like Claims, it names the player twice.
type ReplayClaims struct {
	Round       ids.Round    `json:"roundId"`
	Player      ids.Player   `json:"uid"`
	Merchant    ids.Merchant `json:"merchantId"`
	MerchantUID string       `json:"merchant_uid"`
}

type replayJWT struct {
	ReplayClaims
	jwt.RegisteredClaims
}

// replayKey differs from that of passes, so that neither kind of token can stand in for the other.
func (i Issuer) replayKey() []byte { return []byte("replay:" + i.Secret) }

// Link is the URL of a replay.
type Link struct {
	URL       string    `json:"replayUrl"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// ReplayLink returns where the game page, under the given public URL, shows a ticket's round.
func (i Issuer) ReplayLink(publicURL string, game ids.Game, ticket ReplayClaims, now time.Time) (Link, error) {
	expiry := jwt.NewNumericDate(now.Add(ReplayLifetime))
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, replayJWT{ticket, jwt.RegisteredClaims{ExpiresAt: expiry}}).SignedString(i.replayKey())
	if err != nil {
		return Link{}, fmt.Errorf("sign a ticket: %w", err)
	}
	return Link{fmt.Sprintf("%s/play/%s#replay=%s", strings.TrimRight(publicURL, "/"), game, signed), expiry.UTC()}, nil
}

// CheckReplay returns the ticket in a replay link's token.
func (i Issuer) CheckReplay(token string) (ReplayClaims, error) {
	var c replayJWT
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return i.replayKey(), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired())
	if errors.Is(err, jwt.ErrTokenExpired) {
		return ReplayClaims{}, ErrExpired
	}
	if err != nil {
		return ReplayClaims{}, ErrInvalid
	}
	return c.ReplayClaims, nil
}
