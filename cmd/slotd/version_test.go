package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/buildinfo"
)

func TestVersionGivesTheSchemaAndTheFormats(t *testing.T) {
	info := labJSON[buildinfo.Info](t, "version")
	assert.Equal(t, buildinfo.Formats{Game: engine.Version, ProvablyFair: fair.Version}, info.Formats)
	assert.Equal(t, runtime.Version(), info.Go)
	migrations, err := filepath.Glob("../../schema/*.sql")
	require.NoError(t, err)
	assert.Contains(t, migrations[len(migrations)-1], fmt.Sprintf("%05d_", info.Schema))

	for _, line := range []string{"version", "--version"} {
		assert.Equal(t, "slotd version "+info.Text()+"\n", runLine(t, line).out, line)
	}
}
