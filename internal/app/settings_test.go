package app

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// checkWith returns why serve would not start with good settings and one change.
func checkWith(name, value string) error {
	environment := map[string]string{
		"SLOTD_TOKEN_SECRET": newSecret(), "SLOTD_SECRETS_KEY": newSecret(), "SLOTD_PROXY_SECRET": newSecret(), "SLOTD_CENTRIFUGO_API_KEY": newSecret(),
	}
	environment[name] = os.Expand(value, func(other string) string { return environment[other] })
	s, err := ParseSettings(environment)
	if err != nil {
		return err
	}
	return s.checkForServing()
}

func TestServeRefusesAMissingOrWeakSecret(t *testing.T) {
	const good = "9f86d081884c7d659a2feaa0c55ad015"
	for _, name := range []string{"SLOTD_TOKEN_SECRET", "SLOTD_SECRETS_KEY", "SLOTD_PROXY_SECRET", "SLOTD_CENTRIFUGO_API_KEY"} {
		require.NoError(t, checkWith(name, good))
		assert.ErrorContains(t, checkWith(name, ""), name+" is not set")
		for _, weak := range []string{good[:31], strings.Repeat("x", 64), strings.Repeat("change-me-please", 2), "01101001100101101001011001101000"} {
			err := checkWith(name, weak)
			require.ErrorContains(t, err, name+" is weak", weak)
			assert.NotContains(t, err.Error(), weak)
		}
	}
	assert.ErrorContains(t, checkWith("SLOTD_TOKEN_SECRET", "$SLOTD_PROXY_SECRET"), "must differ")
	assert.ErrorContains(t, checkWith("SLOTD_TOKEN_SECRET", "$SLOTD_CENTRIFUGO_API_KEY"), "must differ")
}

func TestBadSettingIsNamed(t *testing.T) {
	for name, values := range map[string][]string{
		"SLOTD_CASHOUT_GRACE":       {"3", "0s"},
		"SLOTD_ROUND_TIMEOUT":       {"1d", "-1h"},
		"SLOTD_DROP_STEPS_AFTER":    {"90d", "-1h"},
		"SLOTD_TOKEN_LIFETIME":      {"0"},
		"SLOTD_COMMANDS_PER_SECOND": {"many", "0"},
		"SLOTD_ALLOW_HTTP_WALLETS":  {"perhaps"},
		"SLOTD_LOG_LEVEL":           {"loud"},
		"SLOTD_PUBLIC_URL":          {"slots.example"},
		"SLOTD_CENTRIFUGO_URL":      {"127.0.0.1:8000"},
		"SLOTD_WS_URL":              {"https://slots.example"},
	} {
		for _, value := range values {
			assert.ErrorContains(t, checkWith(name, value), name, value)
		}
	}
}

type environment = map[string]string

func newSecret() string { return rand.Text() + rand.Text() }

func TestHalfASingleSignOnIsNamed(t *testing.T) {
	check := func(name, value string) error {
		given := environment{"SLOTD_OIDC_ISSUER": "https://id.example/realm", "SLOTD_OIDC_CLIENT_ID": "slotd", "SLOTD_OIDC_VIEWER_GROUPS": "finance"}
		given[name] = value
		s, err := ParseSettings(given)
		if err != nil {
			return err
		}
		return s.checkSSO()
	}
	require.NoError(t, check("SLOTD_OIDC_ISSUER", "http://127.0.0.1:5556"))
	for name, values := range map[string][]string{
		"SLOTD_OIDC_ISSUER":        {"", "id.example", "http://id.example"},
		"SLOTD_OIDC_CLIENT_ID":     {""},
		"SLOTD_OIDC_VIEWER_GROUPS": {" , "},
		"SLOTD_OIDC_ONLY":          {"perhaps", "true"},
	} {
		for _, value := range values {
			assert.ErrorContains(t, check(name, value), name, value)
		}
	}
	assert.ErrorContains(t, checkWith("SLOTD_OIDC_ONLY", "true"), "SLOTD_OIDC_ISSUER is not set")
}
