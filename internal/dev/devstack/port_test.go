package devstack

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListenTakesTheUsualPortOnlyIfNobodyHasIt(t *testing.T) {
	usual := claim(t)
	listen := func() string {
		listener, err := Listen(usual.number)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, listener.Close()) })
		return listener.Addr().String()
	}

	assert.NotEqual(t, usual.addr(), listen(), "claimed for a server that is starting")
	usual.release()
	assert.Equal(t, usual.addr(), listen(), "free")
	assert.NotEqual(t, usual.addr(), listen(), "in use")
}

func TestServerThatLosesItsPortIsStartedAgain(t *testing.T) {
	redis, err := redisProgram.find(t.Context(), t.Output())
	require.NoError(t, err)
	t.Setenv("SLOTD_REDIS_BIN", script(t, `
		if mkdir first-try; then echo "bind: Address already in use"; exit 1; fi
		exec `+strconv.Quote(redis)+` "$@"`))

	r, err := StartRedis(t.Context(), testOptions(t))

	require.NoError(t, err)
	assert.NoError(t, r.Stop())
}
