// Package sso asks an OpenID Connect provider who a member of staff is, by the authorization code flow with PKCE.
//
// It keeps nothing between calls, so any process can finish what another began, and slotd starts while the provider is down.
// No error of its own holds a code, a token or the client's secret.
package sso

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office/staff"
)

const (
	// AttemptLifetime is how long somebody may take at the provider.
	AttemptLifetime = 10 * time.Minute

	callTimeout = 5 * time.Second
)

// The errors that are the provider's, or the settings'. Each is wrapped together with a cause that is for the log.
var (
	ErrUnreachable = errors.New("the sign-on provider cannot be reached; try again shortly")
	ErrRejected    = errors.New("the provider did not confirm this sign-on; start again, and if that fails too, slotd's log says why")
)

var client = &http.Client{Timeout: callTimeout}

// Provider is one, and what slotd makes of its claims.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	// RedirectURL is where it sends the browser back to.
	RedirectURL string
	// Scopes are asked for beside openid.
	Scopes      []string
	GroupsClaim string
	Groups      map[staff.Role][]string
	// MFAValues are those of amr or acr that mean a second factor. With AlwaysMFA, every sign-on has had one.
	MFAValues []string
	AlwaysMFA bool
}

// Attempt is a secret that only the browser which began a sign-on has. The state, the nonce and the PKCE verifier derive from it.
type Attempt string

// String keeps it out of logs and errors.
func (Attempt) String() string { return "[secret]" }

func (a Attempt) derive(purpose string) string {
	sum := sha256.Sum256([]byte(purpose + ":" + string(a)))
	return hex.EncodeToString(sum[:])
}

func (a Attempt) gave(purpose, value string) bool {
	return a != "" && subtle.ConstantTimeCompare([]byte(a.derive(purpose)), []byte(value)) == 1
}

// Callback is what the provider put into the address that it sent the browser back to.
type Callback struct {
	State string `json:"state"`
	Code  string `json:"code"`
	Error string `json:"error"`
}

// Begin returns a new Attempt, and the provider's page for it.
func (p *Provider) Begin(ctx context.Context) (attempt Attempt, url string, err error) {
	_, config, err := p.discover(oidc.ClientContext(ctx, client))
	if err != nil {
		return "", "", err
	}
	attempt = Attempt(rand.Text() + rand.Text())
	return attempt, config.AuthCodeURL(attempt.derive("state"), oidc.Nonce(attempt.derive("nonce")), oauth2.S256ChallengeOption(attempt.derive("verifier"))), nil
}

// Finish returns who the provider says made the Attempt.
func (p *Provider) Finish(ctx context.Context, attempt Attempt, back Callback) (staff.Identity, error) {
	switch {
	case !attempt.gave("state", back.State):
		return staff.Identity{}, refusal.Unauthenticated.Errorf("this sign-on is not the last that this browser began, or it took over %.0f minutes; start again", AttemptLifetime.Minutes())
	case back.Error != "" || back.Code == "":
		return staff.Identity{}, refusal.Unauthenticated.Errorf("the provider did not let you in (%s)", errorName(back.Error))
	}
	ctx = oidc.ClientContext(ctx, client)
	provider, config, err := p.discover(ctx)
	if err != nil {
		return staff.Identity{}, err
	}
	raw, err := exchange(ctx, config, attempt, back.Code)
	if err != nil {
		return staff.Identity{}, err
	}
	token, err := provider.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, raw)
	if err != nil {
		return staff.Identity{}, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	if !attempt.gave("nonce", token.Nonce) {
		return staff.Identity{}, fmt.Errorf("%w: the ID token has another sign-on's nonce", ErrRejected)
	}
	id, err := p.identity(token)
	if err != nil {
		return staff.Identity{}, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return id, nil
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, oauth2.Config, error) {
	provider, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return nil, oauth2.Config{}, fmt.Errorf("%w: read its configuration: %.300w", ErrUnreachable, err)
	}
	return provider, oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: p.RedirectURL,
		Scopes: slices.Concat([]string{oidc.ScopeOpenID}, p.Scopes),
	}, nil
}

// exchange trades the code for an ID token.
func exchange(ctx context.Context, config oauth2.Config, attempt Attempt, code string) (string, error) {
	tokens, err := config.Exchange(ctx, code, oauth2.VerifierOption(attempt.derive("verifier")))
	if answer, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		kind := ErrRejected
		if answer.Response.StatusCode >= http.StatusInternalServerError {
			kind = ErrUnreachable
		}
		// Not its text, in which a provider may repeat what it was sent.
		return "", fmt.Errorf("%w: its token endpoint answered %d (%s)", kind, answer.Response.StatusCode, errorName(answer.ErrorCode))
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	raw, ok := tokens.Extra("id_token").(string)
	if !ok {
		return "", fmt.Errorf("%w: it sent no ID token", ErrRejected)
	}
	return raw, nil
}

var errorPattern = regexp.MustCompile(`^[a-z_]{1,40}$`)

// errorName passes on a name such as access_denied, and no other text.
func errorName(text string) string {
	if errorPattern.MatchString(text) {
		return text
	}
	return "no reason given"
}
