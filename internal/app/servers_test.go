package app

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestBadServerSettingIsNamedAndNeverQuoted(t *testing.T) {
	const secret = "hunter2"
	authority := testbed.NewAuthority(t)
	one, other := authority.Issue(t, "one"), authority.Issue(t, "other")
	for want, bad := range map[string]environment{
		"SLOTD_MYSQL_DSN: ":                               {"SLOTD_MYSQL_DSN": "root:" + secret + "/slotd"},
		"SLOTD_MYSQL_FAILOVER_ADDRS must":                 {"SLOTD_MYSQL_FAILOVER_ADDRS": "127.0.0.1:0,root:" + secret},
		"SLOTD_MYSQL_TLS_CA must name a file":             {"SLOTD_MYSQL_TLS_CA": secret},
		"SLOTD_REDIS_TLS_CA names a file with no PEM":     {"SLOTD_REDIS_TLS_CA": one.KeyFile},
		"SLOTD_REDIS_URL must look like redis://:pass":    {"SLOTD_REDIS_URL": "redis://:" + secret + "@127.0.0.1:x"},
		"SLOTD_REDIS_URL must look like redis://:sent":    {"SLOTD_REDIS_URL": "redis://127.0.0.1:0?master_name=m&addr=" + secret},
		"SLOTD_REDIS_URL must not send reads":             {"SLOTD_REDIS_URL": "redis://127.0.0.1:0?master_name=m&route_randomly=true"},
		"SLOTD_REDIS_URL must start with rediss://":       {"SLOTD_REDIS_TLS_CA": authority.CertFile},
		"SLOTD_CENTRIFUGO_URL, which has TLS settings,":   {"SLOTD_CENTRIFUGO_TLS_CA": authority.CertFile},
		"SLOTD_TEMPORAL_TLS: ":                            {"SLOTD_TEMPORAL_TLS": "perhaps"},
		"SLOTD_TEMPORAL_API_KEY has":                      {"SLOTD_TEMPORAL_API_KEY": secret + "\n"},
		"SLOTD_TEMPORAL_TLS_KEY must be set together":     {"SLOTD_TEMPORAL_TLS_CERT": one.CertFile},
		"SLOTD_TEMPORAL_TLS_KEY must name a file":         {"SLOTD_TEMPORAL_TLS_CERT": one.CertFile, "SLOTD_TEMPORAL_TLS_KEY": "-----BEGIN " + secret},
		"SLOTD_TEMPORAL_TLS_KEY are not a certificate an": {"SLOTD_TEMPORAL_TLS_CERT": one.CertFile, "SLOTD_TEMPORAL_TLS_KEY": other.KeyFile},
	} {
		all := environment{
			"SLOTD_TOKEN_SECRET": newSecret(), "SLOTD_SECRETS_KEY": newSecret(), "SLOTD_PROXY_SECRET": newSecret(), "SLOTD_CENTRIFUGO_API_KEY": newSecret(),
			"SLOTD_MYSQL_DSN": "root@tcp(127.0.0.1:0)/slotd", "SLOTD_REDIS_URL": "redis://127.0.0.1:0",
		}
		maps.Copy(all, bad)
		s, err := ParseSettings(all)
		if err == nil {
			_, err = Open(t.Context(), s, zap.NewNop())
		}
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), secret)
	}
}

func TestAnyTemporalCredentialTurnsTLSOn(t *testing.T) {
	usesTLS := func(e environment) bool {
		s, err := ParseSettings(e)
		require.NoError(t, err)
		options, err := s.temporalOptions()
		require.NoError(t, err)
		return options.TLS != nil
	}
	assert.False(t, usesTLS(environment{}))
	assert.True(t, usesTLS(environment{"SLOTD_TEMPORAL_TLS": "true"}))
	assert.True(t, usesTLS(environment{"SLOTD_TEMPORAL_API_KEY": "key", "SLOTD_TEMPORAL_TLS": "false"}))
	assert.True(t, usesTLS(environment{"SLOTD_TEMPORAL_TLS_SERVER_NAME": "temporal.test"}))
}
