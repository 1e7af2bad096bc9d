package devstack

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServerThatKeepsDyingWaitsLongerEachTime(t *testing.T) {
	redis, err := StartRedis(t.Context(), testOptions(t))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	said, ended := make(chan string, 100), make(chan struct{})
	go func() {
		defer close(ended)
		redis.keepRunning(ctx, func(format string, args ...any) { said <- fmt.Sprintf(format, args...) })
	}()
	expect := func(lines ...string) {
		t.Helper()
		for _, line := range lines {
			require.Contains(t, receive(t, said), line)
		}
	}

	require.NoError(t, syscall.Kill(redis.PID(), syscall.SIGKILL))
	expect("Redis died (signal: killed). Its log is "+redis.LogFile(), "Redis is running again.")

	// Without its folder it cannot start.
	require.NoError(t, os.RemoveAll(redis.dir))
	require.NoError(t, syscall.Kill(redis.PID(), syscall.SIGKILL))
	expect("Redis died", "Redis starts again in 1s.", "Could not restart Redis: ", "Redis starts again in 2s.")

	cancel()
	receive(t, ended)
	assert.NoError(t, redis.Stop(), "a death that was reported is no failure to stop")
}
