package apitest

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
)

const idpClientID = "back-office"

var idpKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// IdentityProvider is an OpenID Connect provider on loopback. It checks the client's secret, the redirect URI and PKCE.
// It takes a code any number of times, so that a test sees what slotd itself refuses.
type IdentityProvider struct {
	// Issuer is on localhost, which to a browser is another site than 127.0.0.1.
	Issuer, ClientSecret string

	t      *testing.T
	key    *rsa.PrivateKey
	mu     sync.Mutex
	down   bool
	forges bool
	next   Object
	grants map[string]grant // By code.
	issued []string
}

type grant struct {
	asked  url.Values
	claims Object
}

// NewIdentityProvider runs one until the test ends.
func NewIdentityProvider(t *testing.T) *IdentityProvider {
	key, err := idpKey()
	require.NoError(t, err)
	p := &IdentityProvider{ClientSecret: rand.Text(), t: t, key: key, grants: map[string]grant{}}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.Issuer = strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return p
}

// Settings returns slotd's for it, as pairs of a name and a value.
func (p *IdentityProvider) Settings() []string {
	return []string{
		"SLOTD_OIDC_ISSUER", p.Issuer, "SLOTD_OIDC_CLIENT_ID", idpClientID, "SLOTD_OIDC_CLIENT_SECRET", p.ClientSecret,
		"SLOTD_OIDC_ADMIN_GROUPS", "owners", "SLOTD_OIDC_OPERATOR_GROUPS", "support, traders", "SLOTD_OIDC_VIEWER_GROUPS", "finance",
	}
}

// Next sets the claims of whoever signs on from now, over those of a good ID token.
func (p *IdentityProvider) Next(claims Object) { p.locked(func() { p.next = claims }) }

// SetDown has it answer everything with a 503, or stop.
func (p *IdentityProvider) SetDown(down bool) { p.locked(func() { p.down = down }) }

// Forge has its ID tokens carry a signature that its key did not make.
func (p *IdentityProvider) Forge() { p.locked(func() { p.forges = true }) }

// Secrets returns the client's, and every code and token that it has issued.
func (p *IdentityProvider) Secrets() (all []string) {
	p.locked(func() { all = append([]string{p.ClientSecret}, p.issued...) })
	return all
}

// Approve stands in for a browser at the provider's page, and returns what that would bring back.
func (p *IdentityProvider) Approve(page string) (callback Object) {
	address, err := url.Parse(page)
	require.NoError(p.t, err)
	p.locked(func() { callback = Object{"state": address.Query().Get("state"), "code": p.grant(address.Query())} })
	return callback
}

func (p *IdentityProvider) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

func (p *IdentityProvider) grant(asked url.Values) (code string) {
	assert.Equal(p.t, []string{idpClientID, "code", "S256"}, []string{asked.Get("client_id"), asked.Get("response_type"), asked.Get("code_challenge_method")})
	assert.Contains(p.t, strings.Fields(asked.Get("scope")), "openid")
	code = rand.Text()
	p.grants[code], p.issued = grant{asked, p.next}, append(p.issued, code)
	return code
}

func (p *IdentityProvider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch path := r.URL.Path; {
	case p.down:
		w.WriteHeader(http.StatusServiceUnavailable)
	case path == "/.well-known/openid-configuration":
		p.reply(w, http.StatusOK, Object{"issuer": p.Issuer, "authorization_endpoint": p.Issuer + "/page", "token_endpoint": p.Issuer + "/token", "jwks_uri": p.Issuer + "/keys"})
	case path == "/keys":
		p.reply(w, http.StatusOK, Object{"keys": []Object{{"kty": "RSA", "e": "AQAB", "n": base64.RawURLEncoding.EncodeToString(p.key.N.Bytes())}}})
	case path == "/page":
		p.page(w, r.URL.Query())
	case path == "/token":
		p.token(w, r)
	default:
		w.WriteHeader(http.StatusNoContent) // A browser asks for an icon.
	}
}

// page waits for a press, so that the way back starts on this site, as it does after a real log-in.
func (p *IdentityProvider) page(w http.ResponseWriter, asked url.Values) {
	w.Header().Set("Content-Type", "text/html")
	fmt.Fprintf(w, `<form action="%s"><input type="hidden" name="state" value="%s">
		<button name="code" value="%s">Allow</button> <button name="error" value="access_denied">Deny</button></form>`,
		html.EscapeString(asked.Get("redirect_uri")), html.EscapeString(asked.Get("state")), p.grant(asked))
}

func (p *IdentityProvider) token(w http.ResponseWriter, r *http.Request) {
	g, known := p.grants[r.FormValue("code")]
	id, secret, _ := r.BasicAuth()
	if !known || id != idpClientID || secret != p.ClientSecret || r.FormValue("redirect_uri") != g.asked.Get("redirect_uri") ||
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != g.asked.Get("code_challenge") {
		// It repeats what it was sent, as a careless provider might.
		p.reply(w, http.StatusBadRequest, Object{"error": "invalid_grant", "error_description": r.Form.Encode()})
		return
	}
	claims := jwt.MapClaims{"iss": p.Issuer, "aud": idpClientID, "exp": time.Now().Add(time.Hour).Unix(), "nonce": g.asked.Get("nonce")}
	maps.Copy(claims, g.claims)
	signed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(p.key)
	assert.NoError(p.t, err)
	if p.forges {
		signed = signed[:strings.LastIndex(signed, ".")+1] + base64.RawURLEncoding.EncodeToString(p.key.N.Bytes())
	}
	access := rand.Text()
	p.issued = append(p.issued, signed, access)
	p.reply(w, http.StatusOK, Object{"access_token": access, "token_type": "Bearer", "id_token": signed})
}

func (p *IdentityProvider) reply(w http.ResponseWriter, status int, body Object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	assert.NoError(p.t, json.MarshalWrite(w, body))
}
