package sso

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/office/staff"
)

// claims are an ID token's, by name.
type claims map[string]jsontext.Value

// text returns "" for a claim that is missing, or is not a string.
func (c claims) text(name string) (text string) {
	_ = json.Unmarshal(c[name], &text)
	return text
}

// hasAny reports whether a claim is one of some values, or a list that has one.
func (c claims) hasAny(name string, values []string) bool {
	var list []string
	if json.Unmarshal(c[name], &list) != nil {
		list = []string{c.text(name)}
	}
	return slices.ContainsFunc(list, func(value string) bool { return value != "" && slices.Contains(values, value) })
}

func (p *Provider) identity(token *oidc.IDToken) (staff.Identity, error) {
	var c claims
	if err := token.Claims(&c); err != nil {
		return staff.Identity{}, fmt.Errorf("read the ID token's claims: %w", err)
	}
	if party := c.text("azp"); party != "" && party != p.ClientID {
		return staff.Identity{}, errors.New("the ID token was issued to another client")
	}
	id := staff.Identity{
		Subject: token.Subject, Nonce: token.Nonce,
		Name:         cmp.Or(c.text("preferred_username"), c.text("email"), token.Subject),
		SecondFactor: p.AlwaysMFA || c.hasAny("amr", p.MFAValues) || c.hasAny("acr", p.MFAValues),
	}
	for role, groups := range p.Groups {
		if c.hasAny(p.GroupsClaim, groups) && role.Covers(id.Role) {
			id.Role = role
		}
	}
	return id, wire.CheckLength("the ID token's subject", id.Subject, 1, 255)
}
