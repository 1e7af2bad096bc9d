package workflows_test

import (
	"path"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/workflows"
)

// registeredTypes has the names under which Temporal's SDK would register them.
type registeredTypes []string

func (r *registeredTypes) RegisterWorkflow(function any) {
	*r = append(*r, path.Ext(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name())[1:])
}

// Temporal would start a workflow of any name, and no worker would ever run it.
func TestEveryWorkflowThatAFeatureNamesIsRegistered(t *testing.T) {
	var registered registeredTypes
	workflows.Register(&registered)
	named := all.New(all.Core{}).Joined.Workflows
	require.NotEmpty(t, named)
	for _, w := range named {
		assert.Contains(t, registered, w.Type)
	}
}
