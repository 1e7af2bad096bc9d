package e2e

import (
	"encoding/base64"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/common/v1"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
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
	eventually(t, id+" has completed", func() bool { return w.sdk.GetWorkflow(t.Context(), id, "").Get(t.Context(), nil) == nil })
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

// describe returns nil if it has not started yet.
func (w workflow) describe() *workflowpb.WorkflowExecutionInfo {
	described, _ := w.world.sdk.WorkflowService().DescribeWorkflowExecution(w.t.Context(),
		&workflowservice.DescribeWorkflowExecutionRequest{Namespace: w.world.Namespace, Execution: &common.WorkflowExecution{WorkflowId: w.id}})
	return described.GetWorkflowExecutionInfo()
}

// memo returns a field as JSON.
func memo(info *workflowpb.WorkflowExecutionInfo, field string) string {
	return string(info.GetMemo().GetFields()[field].GetData())
}

// awaitMemo waits until a field of the memo has the given text in it.
func (w workflow) awaitMemo(field, text string) {
	w.t.Helper()
	eventually(w.t, fmt.Sprintf("%s of %s says %s", field, w.id, text), func() bool {
		return strings.Contains(memo(w.describe(), field), text)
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
