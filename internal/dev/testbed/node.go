package testbed

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Node returns the one that builds the pages.
func Node(t testing.TB) string {
	t.Helper()
	ask := func(name string, args ...string) string {
		command := exec.CommandContext(t.Context(), name, args...)
		command.Stderr = os.Stderr
		answer, err := command.Output()
		require.NoError(t, err)
		return strings.TrimSpace(string(answer))
	}
	npm := filepath.Join(filepath.Dir(ask("go", "env", "GOMOD")), ".ci", "npm")
	return ask(npm, "exec", "--offline", "--no-update-notifier", "--call", "node --print process.execPath")
}
