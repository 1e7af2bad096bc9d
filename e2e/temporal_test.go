package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// temporal runs Temporal's own command line tool, as an operator would.
func (w *world) temporal(t *testing.T, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), w.Temporal.CLI, append(args, "--address", w.Temporal.Addr, "--disable-config-file", "--disable-config-env")...)
	out, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("temporal %s: %w: %s", strings.Join(args, " "), err, out)
	}
	return string(out), err
}

func (w *world) awaitWorkflowEnd(t *testing.T, id string) {
	t.Helper()
	eventually(t, id+" has completed", func() bool {
		_, err := w.temporal(t, "workflow", "result", "--workflow-id", id)
		return err == nil
	})
}
