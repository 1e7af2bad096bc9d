package token

import (
	"fmt"
	"strings"

	"github.com/golang-jwt/jwt/v5"

	"github.com/slotd/slotd/internal/base/ids"
)

// DemoClaims lets whoever holds it start demos of one game. It is public, so it names no player and never expires.
type DemoClaims struct {
	Merchant ids.Merchant `json:"merchantId"`
	Game     ids.Game     `json:"gameId"`
	Currency string       `json:"currency"`
}

type demoJWT struct {
	DemoClaims
	jwt.RegisteredClaims
}

func (i Issuer) demoKey() []byte { return []byte("demo:" + i.Secret) }

// DemoLink returns where the game page, under the given public URL, starts a demo. It is the same every time.
// It is signed so that a merchant who shows no such link has no demos.
func (i Issuer) DemoLink(publicURL string, link DemoClaims) (string, error) {
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, demoJWT{DemoClaims: link}).SignedString(i.demoKey())
	if err != nil {
		return "", fmt.Errorf("sign a demo link: %w", err)
	}
	return fmt.Sprintf("%s/play/%s#demo=%s", strings.TrimRight(publicURL, "/"), link.Game, signed), nil
}

// CheckDemo returns what the token in a demo link says.
func (i Issuer) CheckDemo(token string) (DemoClaims, error) {
	var c demoJWT
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return i.demoKey(), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}))
	if err != nil {
		return DemoClaims{}, ErrInvalid
	}
	return c.DemoClaims, nil
}

// IsDemo reports whether a player's token is for play money.
func (c Claims) IsDemo() bool { return c.DemoCurrency != "" }
