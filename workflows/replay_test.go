package workflows_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/worker"

	"github.com/slotd/slotd/workflows"
)

// names collects the workflows that are registered.
type names []string

func (n *names) RegisterWorkflow(workflow any) {
	*n = append(*n, filepath.Ext(runtime.FuncForPC(reflect.ValueOf(workflow).Pointer()).Name())[1:])
}

// A release that cannot replay one of these would strand a transfer that is
// running. Add histories, and never change one: see docs/develop/testing.md.
func TestSavedHistoriesOfEveryWorkflowReplay(t *testing.T) {
	files, err := filepath.Glob("testdata/*/*.json")
	require.NoError(t, err)
	workflowType := regexp.MustCompile(`"workflowType":{"name":"(\w+)"`)

	var replayed []string
	for _, file := range files {
		replayer := worker.NewWorkflowReplayer()
		workflows.Register(replayer)
		assert.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(nil, file), file)

		history, err := os.ReadFile(file)
		require.NoError(t, err)
		replayed = append(replayed, string(workflowType.FindSubmatch(history)[1]))
	}
	var registered names
	workflows.Register(&registered)
	assert.Subset(t, replayed, []string(registered))
}
