package demo

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestShellReadsBackWhatTheDemoWrote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "env")
	for _, value := range []string{"", "plain", "root:pw@tcp(127.0.0.1:3306)/slotd?a=1&b=2", "it's", `$HOME "a" \ ` + "`echo b`", "a b\nc", "a:~", "*"} {
		require.NoError(t, environment{"VALUE": value}.write(path))
		got, err := exec.CommandContext(t.Context(), "sh", "-ec", `. "$0"; printf %s "$VALUE"`, path).CombinedOutput()
		require.NoError(t, err, string(got))
		assert.Equal(t, value, string(got))
	}
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm(), "it holds secrets")
}

func TestDemoIgnoresADeploymentsServers(t *testing.T) {
	t.Setenv("SLOTD_MYSQL_FAILOVER_ADDRS", "127.0.0.1:0")
	t.Setenv("SLOTD_REDIS_TLS_CA", "ca.pem")
	t.Setenv("SLOTD_TEMPORAL_API_KEY", "key")
	s, err := environment{}.settings()
	require.NoError(t, err)
	assert.Empty(t, s.MySQLFailoverAddrs)
	assert.Zero(t, s.RedisTLS)
	assert.Empty(t, s.TemporalAPIKey)
}
