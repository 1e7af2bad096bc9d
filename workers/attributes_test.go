package workers

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/dev/devstack"
)

func TestAttributeIsUsableOnlyOnceALookHasShownIt(t *testing.T) {
	server, err := devstack.StartTemporal(t.Context(), devstack.Options{Dir: t.TempDir(), Progress: t.Output()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	connect := func() *Temporal {
		temporal, err := NewTemporal(TemporalOptions{Address: server.Addr, Namespace: "default"}, zap.NewNop())
		require.NoError(t, err)
		t.Cleanup(temporal.Close)
		return temporal
	}
	// A look can fail on a busy machine, and then shows nothing.
	await := func(temporal *Temporal, want ...string) {
		t.Helper()
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			usable, err := temporal.checkAttributes(t.Context())
			assert.NoError(c, err)
			assert.Equal(c, want, usable)
		}, time.Minute, 100*time.Millisecond)
	}
	all := []string{"SlotdMerchant", "SlotdPlayer", "SlotdDirection", "SlotdState", "SlotdAmount"}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.False(t, connect().Searchable(ended), "a first look that fails shows nothing")

	operator, guarded := connect(), connect()
	guarded.attributes.forbiddenUntil = time.Now().Add(time.Hour)
	await(guarded)
	await(operator, all...)
	await(guarded, all...)

	server.Kill()
	require.NoError(t, server.Wipe())
	require.NoError(t, server.Restart(t.Context()))
	await(guarded)

	_, err = operator.client.OperatorService().AddSearchAttributes(t.Context(), &operatorservice.AddSearchAttributesRequest{
		Namespace: "default", SearchAttributes: map[string]enums.IndexedValueType{
			"SlotdMerchant": enums.INDEXED_VALUE_TYPE_KEYWORD, "SlotdPlayer": enums.INDEXED_VALUE_TYPE_INT,
		},
	})
	require.NoError(t, err)
	await(operator, all[2:]...)
	await(guarded, all[2:]...)
	assert.False(t, operator.Searchable(t.Context()))
}
