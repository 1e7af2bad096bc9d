package e2e

import (
	"encoding/base64"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"
)

// temporal runs Temporal's own command line tool, as an operator would.
func (w *world) temporal(t *testing.T, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), w.Temporal.CLI, append(args,
		"--address", w.Temporal.Addr, "--namespace", w.Namespace, "--disable-config-file", "--disable-config-env")...)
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

// workflow is one of slotd's, as an operator meets it.
type workflow struct {
	*casino
	id string
}

func (w workflow) signal(name string, input ...string) {
	w.t.Helper()
	args := []string{"workflow", "signal", "--workflow-id", w.id, "--name", name}
	for _, text := range input {
		args = append(args, "--input", text)
	}
	_, err := w.world.temporal(w.t, args...)
	require.NoError(w.t, err)
}

type description struct {
	Execution struct {
		RunID string `json:"runId"`
	} `json:"execution"`
	Status        string `json:"status"`
	HistoryLength int    `json:"historyLength,string"`
	Memo          struct {
		Fields map[string]jsontext.Value `json:"fields"`
	} `json:"memo"`
}

func (w workflow) describe() (d description) {
	out, err := w.world.temporal(w.t, "workflow", "describe", "--workflow-id", w.id, "--output", "json")
	if err != nil {
		return d // It has not started yet.
	}
	var all struct {
		Info description `json:"workflowExecutionInfo"`
	}
	require.NoError(w.t, json.Unmarshal([]byte(out), &all))
	return all.Info
}

// awaitMemo waits until a field of the memo, as JSON, has the given text in it.
func (w workflow) awaitMemo(field, text string) {
	w.t.Helper()
	eventually(w.t, fmt.Sprintf("%s of %s says %s", field, w.id, text), func() bool {
		return strings.Contains(string(w.describe().Memo.Fields[field]), text)
	})
}

var payloadData = regexp.MustCompile(`"data":\s*"([^"]*)"`)

// history returns a workflow's latest run as Temporal exports it, and with its payloads decoded.
func (w workflow) history(flags ...string) (exported, decoded string) {
	w.t.Helper()
	exported, err := w.world.temporal(w.t, append([]string{"workflow", "show", "--workflow-id", w.id, "--output", "json"}, flags...)...)
	require.NoError(w.t, err)
	return exported, payloadData.ReplaceAllStringFunc(exported, func(field string) string {
		text, err := base64.StdEncoding.DecodeString(payloadData.FindStringSubmatch(field)[1])
		require.NoError(w.t, err)
		return string(text)
	})
}
